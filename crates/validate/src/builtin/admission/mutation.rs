//! MutatingAdmissionPolicy and its binding.
//!
//! Variables and mutations may build objects, as our CEL does not, and so are not compiled.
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
    check_shared(spec);
    check_operations(spec.get("matchConstraints"));
    for variable in spec.items("variables") {
        variable.get("expression").required_text();
    }
    spec.get("mutations")
        .required()
        .each()
        .for_each(check_mutation);
    spec.get("reinvocationPolicy")
        .required()
        .one_of(&["Never", "IfNeeded"]);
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
            patch.required_present().get("expression").required_text();
        } else {
            patch
                .if_present()
                .invalid(format_args!("needs `patchType: {owner}`"));
        }
    }
}
