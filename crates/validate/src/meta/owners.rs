//! `ownerReferences`. The server leaves the index out of these paths.
//!
//! Matches `ValidateOwnerReferences` in `k8s.io/apimachinery/pkg/api/validation`.

use crate::field::Field;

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
            // An exact repeat is dropped before it is judged.
            let first = *controller.get_or_insert(owner);
            owner.see(first, "the first controller").ensure(
                first.node() == owner.node(),
                "only one owner can be the controller",
            );
        }
    }
}
