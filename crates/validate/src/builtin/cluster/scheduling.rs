//! PodDisruptionBudget, PriorityClass and RuntimeClass.
//!
//! Matches `ValidatePodDisruptionBudget` in Kubernetes' `pkg/apis/policy/validation`,
//! `ValidatePriorityClass` in `pkg/apis/scheduling/validation`, and `ValidateRuntimeClass` in
//! `pkg/apis/node/validation`.

use kubemodel_formats::names::dns_label;

use crate::Reason;
use crate::builtin::pod::{check_node_labels, check_overhead, check_tolerations, round_resources};
use crate::field::{Field, FieldMut, Seen};
use crate::meta::check_selector;

const HIGHEST_PRIORITY: i64 = 1_000_000_000;
const SYSTEM_PRIORITIES: [(&str, i64); 2] = [
    ("system-cluster-critical", 2_000_000_000),
    ("system-node-critical", 2_000_001_000),
];

pub(super) fn check_budget(budget: Field<'_>) {
    let spec = budget.get("spec");
    let [least, most] = ["minAvailable", "maxUnavailable"].map(|name| spec.get(name));
    for amount in [least, most] {
        amount.if_present().count_or_percent().at_most_100_percent();
    }
    let has_both = least.is_present() && most.is_present();
    spec.ensure(
        !has_both,
        "cannot have both `minAvailable` and `maxUnavailable`",
    );
    check_selector(spec.get("selector"));
    spec.get("unhealthyPodEvictionPolicy")
        .if_present()
        .one_of(&["IfHealthyBudget", "AlwaysAllow"]);
}

pub(super) fn check_priority(class: Field<'_>) {
    let (name, value) = (class.at("metadata.name"), class.get("value"));
    if name.str().starts_with("system-") {
        let is_builtin = SYSTEM_PRIORITIES.contains(&(name.str(), value.int()))
            && !class.get("globalDefault").is_true();
        let message = "cannot begin with `system-`, which is reserved for Kubernetes' own two classes, unchanged";
        name.unless(is_builtin, Reason::Forbidden, message);
    } else {
        let message = format_args!(
            "must be at most {HIGHEST_PRIORITY}: higher values are reserved for Kubernetes"
        );
        value.unless(value.int() <= HIGHEST_PRIORITY, Reason::Forbidden, message);
    }
    class
        .get("preemptionPolicy")
        .required()
        .one_of(&["PreemptLowerPriority", "Never"]);
}

pub(super) fn check_priority_update(class: Field<'_>, old: Field<'_>) {
    class
        .get("value")
        .immutable_else(Reason::Forbidden, old.get("value"));
    class
        .get("preemptionPolicy")
        .immutable(old.get("preemptionPolicy"));
}

pub(super) fn default_runtime(mut class: FieldMut<'_>) {
    round_resources(class.at("overhead.podFixed"));
}

pub(super) fn check_runtime(class: Field<'_>) {
    class.get("handler").format(dns_label);
    check_overhead(
        class
            .at("overhead.podFixed")
            .reported_as(class.get("overhead")),
    );
    check_node_labels(class.at("scheduling.nodeSelector"));
    let tolerations = class.at("scheduling.tolerations");
    check_tolerations(tolerations.reported_as(tolerations.get("tolerations")));
    let mut seen = Seen::new();
    for toleration in tolerations.each() {
        let identity =
            ["key", "operator", "value", "effect"].map(|name| toleration.get(name).str());
        toleration.unique_by(
            identity,
            &mut seen,
            Reason::Duplicate,
            "repeats an earlier toleration",
        );
    }
}
