//! The functions of `authorizer`. Only admission policies have that variable, and we only check
//! their types, so these never run.

use super::{Cost, Function, mismatch};

macro_rules! declared {
    ($($signatures:literal),+ $(,)?) => {
        &[$(Function {
            signatures: $signatures,
            cost: Cost::Unit,
            call: |_, arguments| Err(mismatch($signatures, arguments)),
        }),+]
    };
}

pub(super) const FUNCTIONS: &[Function] = declared![
    "Authorizer.serviceAccount(string, string) -> Authorizer",
    "Authorizer.path(string) -> PathCheck",
    "Authorizer.group(string) -> GroupCheck",
    "GroupCheck.resource(string) -> ResourceCheck",
    "ResourceCheck.subresource(string) -> ResourceCheck",
    "ResourceCheck.namespace(string) -> ResourceCheck",
    "ResourceCheck.name(string) -> ResourceCheck",
    "ResourceCheck.fieldSelector(string) -> ResourceCheck",
    "ResourceCheck.labelSelector(string) -> ResourceCheck",
    "T.check(string) -> Decision for PathCheck ResourceCheck",
    "Decision.allowed() -> bool",
    "Decision.errored() -> bool",
    "Decision.error() -> string",
    "Decision.reason() -> string",
];
