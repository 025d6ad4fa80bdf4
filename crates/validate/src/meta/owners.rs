//! `ownerReferences`. The server leaves the index out of these paths.
//!
//! Matches `ValidateOwnerReferences` in `k8s.io/apimachinery/pkg/api/validation`.

use std::collections::HashSet;

use kubemodel_document::Value;

use crate::field::{Field, FieldMut};
use crate::rules::Warning;

pub(crate) fn warn_of_repeated_owners(owners: Field<'_>) {
    let mut seen = HashSet::new();
    for owner in owners.each().filter(|owner| !seen.insert(owner.node())) {
        owner.warn(
            Warning::DUPLICATE_OWNER,
            "repeats an earlier owner, and is dropped",
        );
    }
}

pub(crate) fn drop_repeated_owners(mut owners: FieldMut<'_>) {
    if let Some(Value::List(owners)) = owners.node().map(|node| &mut node.value) {
        let mut seen = HashSet::new();
        owners.retain(|owner| seen.insert(owner.clone()));
    }
}

pub(super) fn check_owners(owners: Field<'_>) {
    let mut controller: Option<Field<'_>> = None;
    for owner in owners.each().map(|owner| owner.reported_as(owners)) {
        let api_version = owner.get("apiVersion");
        let parts: Vec<&str> = api_version.str().split('/').collect();
        let has_version = parts.len() <= 2 && parts.last().is_some_and(|last| !last.is_empty());
        api_version.ensure(has_version, "must be `VERSION` or `GROUP/VERSION`");
        for name in ["kind", "name", "uid"] {
            owner
                .get(name)
                .ensure(owner.get(name).is_set(), "is required");
        }
        let is_event =
            matches!(api_version.str(), "v1" | "/v1") && owner.get("kind").str() == "Event";
        owner.ensure(!is_event, "an Event cannot own anything");
        if owner.get("controller").is_true() {
            // An embedded resource keeps its exact repeats.
            let first = *controller.get_or_insert(owner);
            owner.see(first, "the first controller").ensure(
                first.node() == owner.node(),
                "only one owner can be the controller",
            );
        }
    }
}
