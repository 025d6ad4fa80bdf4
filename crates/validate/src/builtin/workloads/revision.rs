//! ControllerRevision.
//!
//! Matches `ValidateControllerRevisionCreate` and `ValidateControllerRevisionUpdate` in Kubernetes'
//! `pkg/apis/apps/validation`.

use crate::Reason;
use crate::builtin::KindRules;
use crate::field::Field;

pub(super) const RULES: KindRules = KindRules::new("apps/v1", "ControllerRevision")
    .check(check)
    .on_update(check_update);

fn check(revision: Field<'_>) {
    revision.get("revision").non_negative();
    let data = revision.get("data").required_present();
    let is_object = data.node().is_some_and(|node| node.as_map().is_some());
    data.unless(is_object, Reason::Required, "must be a map");
}

/// The data has no schema, so an empty value in it is not the same as none.
fn check_update(revision: Field<'_>, old: Field<'_>) {
    let data = revision.get("data");
    data.ensure(
        data.node() == old.get("data").node(),
        "cannot be changed; make a new revision",
    );
}
