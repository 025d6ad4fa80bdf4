//! Tolerations of the taints on nodes.
//!
//! Matches `ValidateTolerations` in Kubernetes' `pkg/apis/core/validation`.

use kubemodel_formats::names::{label_value, qualified_name};

use crate::features::Feature;
use crate::field::Field;
use crate::messages::Quoted;

pub(crate) const TAINT_EFFECTS: [&str; 3] = ["NoSchedule", "PreferNoSchedule", "NoExecute"];

pub(crate) fn check_tolerations(tolerations: Field<'_>) {
    for toleration in tolerations.each() {
        let key = toleration.get("key").if_set().format(qualified_name);
        let operator = toleration.get("operator");
        // The server reports a bad value at the operator, which is marked only if that is left out.
        let value = toleration.get("value");
        let reported = operator.present().unwrap_or(value.reported_as(operator));
        match operator.str() {
            "Exists" => reported
                .when(value.is_set())
                .invalid("`Exists` takes no value; use `Equal` to compare one"),
            "" | "Equal" if key.is_set() => match label_value(value.str()) {
                Ok(()) => reported,
                Err(fault) => {
                    reported.invalid(format_args!("the value {} {fault}", Quoted(value.str())))
                }
            },
            "" | "Equal" => {
                operator.invalid("must be `Exists` when there is no key, to tolerate every taint")
            }
            "Gt" | "Lt" if operator.is_on(Feature::TaintTolerationComparisonOperators) => {
                let is_plain = |number: i64| number.to_string() == value.str();
                value.ensure(
                    value.str().parse().is_ok_and(is_plain),
                    "must be an integer to compare with",
                )
            }
            _ => operator.one_of(&["Equal", "Exists"]),
        };
        let effect = toleration.get("effect");
        if !effect.is_set() || effect.one_of(&TAINT_EFFECTS).passed() {
            let is_timed = toleration.has("tolerationSeconds");
            effect.ensure(
                !is_timed || effect.str() == "NoExecute",
                "must be `NoExecute` for tolerationSeconds to apply",
            );
        }
    }
}
