//! DaemonSet.
//!
//! Matches `ValidateDaemonSet` and `ValidateDaemonSetUpdate` in Kubernetes'
//! `pkg/apis/apps/validation`, and `SetDefaults_DaemonSet` in `pkg/apis/apps/v1`.

use super::{
    check_non_negative, check_replicated_template, check_rolling_limits, check_selector_is_kept,
    check_selects_own_pods, check_strategy_type, default_rolling_update, integer, workload,
};
use crate::Reason;
use crate::builtin::KindRules;
use crate::builtin::pod::default_template;
use crate::field::{Field, FieldMut};

pub(super) const RULES: KindRules = workload("apps/v1", "DaemonSet")
    .defaults(defaults)
    .generate(|mut set| {
        let mut unused = set.at("spec.updateStrategy.rollingUpdate");
        unused.default("maxUnavailable", 0).default("maxSurge", 0);
    })
    .check(check)
    .on_update(check_selector_is_kept);

fn defaults(mut set: FieldMut<'_>) {
    let mut spec = set.make("spec");
    spec.default("revisionHistoryLimit", 10);
    default_rolling_update(spec.make("updateStrategy"), 1, 0);
    default_template(spec.make("template"));
}

fn check(set: Field<'_>) {
    let generation = set
        .at("metadata.annotations")
        .key("deprecated.daemonset.template.generation");
    generation.if_present().format(integer);
    let spec = set.get("spec");
    check_non_negative(spec, &["minReadySeconds", "revisionHistoryLimit"]);
    if let Some(rolling) =
        check_strategy_type(spec.get("updateStrategy"), Reason::NotSupported, "OnDelete")
    {
        check_rolling_update(rolling);
    }
    if spec.has("selector") {
        check_selects_own_pods(spec);
    } else {
        let labels = spec.at("template.metadata.labels");
        labels.invalid("must be matched by spec.selector, which is missing");
    }
    check_replicated_template(spec.get("template"));
}

fn check_rolling_update(rolling: Field<'_>) {
    let (unavailable, surge) = (rolling.get("maxUnavailable"), rolling.get("maxSurge"));
    match check_rolling_limits(unavailable, surge) {
        Some([true, true]) => {
            surge.invalid("needs `maxUnavailable: 0`: only one of them can be above 0")
        }
        Some([false, false]) => unavailable.missing("must be above 0, unless maxSurge is"),
        Some(_) => surge.at_most_100_percent(),
        None => surge,
    };
}
