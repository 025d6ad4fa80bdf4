//! MutatingAdmissionPolicy and its binding.
//!
//! Our CEL builds no objects, so an expression that does is not compiled.
//!
//! Matches `ValidateMutatingAdmissionPolicy` and `ValidateMutatingAdmissionPolicyBinding` in
//! Kubernetes' `pkg/apis/admissionregistration/validation`.

use super::policy::{check_shared, check_shared_binding};
use crate::Reason;
use crate::field::Field;

const PATCHES: [(&str, &str); 2] = [
    ("ApplyConfiguration", "applyConfiguration"),
    ("JSONPatch", "jsonPatch"),
];

pub(super) fn check(policy: Field<'_>) {
    let spec = policy.get("spec");
    let mut environment = check_shared(spec);
    check_operations(spec.get("matchConstraints"));
    for variable in spec.items("variables") {
        let expression = variable.get("expression").required_text();
        environment.define(
            variable.get("name").str(),
            expression.when(!builds_patch(expression)),
        );
    }
    spec.get("mutations")
        .required()
        .each()
        .for_each(check_mutation);
    spec.get("reinvocationPolicy")
        .required()
        .one_of(&["Never", "IfNeeded"]);
}

fn builds_patch(expression: Field<'_>) -> bool {
    let mut words = expression
        .str()
        .split(|letter: char| !letter.is_ascii_alphanumeric());
    words.any(|word| matches!(word, "Object" | "JSONPatch" | "jsonpatch"))
}

pub(super) fn check_binding(binding: Field<'_>) {
    check_shared_binding(binding.get("spec"));
    check_operations(binding.at("spec.matchResources"));
}

fn check_operations(resources: Field<'_>) {
    let rules = resources.get("resourceRules");
    for operation in rules.each().flat_map(|rule| rule.items("operations")) {
        let message = "cannot be `DELETE`, which leaves no object to change";
        operation.reported_as(rules.get("operations")).unless(
            operation.str() != "DELETE",
            Reason::NotSupported,
            message,
        );
    }
}

fn check_mutation(mutation: Field<'_>) {
    let kind = mutation
        .get("patchType")
        .required()
        .one_of(&PATCHES.map(|(kind, _)| kind));
    for (owner, name) in PATCHES {
        let patch = mutation.get(name).when(kind.passed());
        if owner == kind.str() {
            let expression = patch.required_present().get("expression").required_text();
            expression.ensure(
                builds_patch(expression),
                "must build an `Object{…}`, or a list of `JSONPatch{…}`",
            );
        } else {
            patch
                .if_present()
                .invalid(format_args!("needs `patchType: {owner}`"));
        }
    }
}
