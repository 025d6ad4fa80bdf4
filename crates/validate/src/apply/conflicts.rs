//! Changes to fields that another manager owns.
//!
//! Matches `lastAppliedManager.Apply` in `k8s.io/apimachinery/pkg/util/managedfields/internal`.

use std::collections::HashMap;

use kubemodel_document::Node;
use kubemodel_schema::Kind;

use super::managers::{KUBECTL, Managers};
use super::{Existing, FieldSet, Shape};
use crate::field::{Field, MapIndex};
use crate::messages::Quoted;
use crate::rules::ServerError;
use crate::{Fix, Reason};

/// One value of the manifest, and what the stored object says of it.
struct Value<'a> {
    manifest: Field<'a>,
    stored: &'a Node,
    /// What kubectl last applied on the client's side, which it may take over.
    inherited: Option<&'a Node>,
    shape: Shape<'a>,
    /// The other managers that own something at or below it.
    owners: Vec<(&'a str, &'a FieldSet)>,
}

pub(super) fn check(
    kind: &Kind,
    manifest: Field<'_>,
    existing: &Existing,
    managers: &Managers,
    name: &str,
) {
    let owners = managers
        .other_than(name)
        .map(|it| (it.name.as_str(), &it.fields));
    let root = Value {
        manifest: manifest.under_rule(ServerError::FIELD_MANAGER_CONFLICT),
        stored: &existing.stored.object,
        inherited: existing.previous.as_ref().filter(|_| name == KUBECTL),
        shape: Shape::of(kind),
        owners: owners.collect(),
    };
    root.check_fields(|name| name != "status" || !kind.status_subresource);
}

impl<'a> Value<'a> {
    fn check(&self) {
        let Some(new) = self.manifest.node().filter(|_| !self.owners.is_empty()) else {
            return;
        };
        if self.shape.is_granular(self.stored) {
            self.check_fields(|_| true);
            return self.check_items();
        }
        let is_same = new == self.stored;
        let owner = self.owners.iter().find(|(_, fields)| fields.is_member);
        if let Some((owner, _)) = owner.filter(|_| !is_same && self.inherited != Some(self.stored))
        {
            let advice = "leave the field out, or take it over with `--force-conflicts`";
            self.manifest.report_with_fix(
                Reason::Forbidden,
                format_args!("is owned by {}, which has set another value", Quoted(owner)),
                Some(Fix::Advice(advice.to_owned())),
            );
        }
    }

    fn check_fields(&self, is_applied: impl Fn(&str) -> bool) {
        let (stored, inherited) = (
            MapIndex::new(Some(self.stored)),
            MapIndex::new(self.inherited),
        );
        for (name, manifest) in self.manifest.fields().filter(|(name, _)| is_applied(name)) {
            if let Some(stored) = stored.get(name) {
                let value = Self {
                    manifest,
                    stored,
                    inherited: inherited.get(name),
                    shape: self.shape.field(name),
                    owners: self.owners_of(|fields| fields.field(name)),
                };
                value.check();
            }
        }
    }

    fn check_items(&self) {
        let by_identity = |list: Option<&'a Node>| -> HashMap<_, _> {
            let items = list.into_iter().flat_map(Node::items);
            items
                .filter_map(|item| Some((self.shape.identity(item)?, item)))
                .collect()
        };
        let (stored, inherited) = (by_identity(Some(self.stored)), by_identity(self.inherited));
        for manifest in self.manifest.each() {
            let identity = manifest.node().and_then(|item| self.shape.identity(item));
            if let Some((identity, stored)) = identity.and_then(|it| stored.get_key_value(&it)) {
                let value = Self {
                    manifest,
                    stored,
                    inherited: inherited.get(identity).copied(),
                    shape: self.shape.item(),
                    owners: self.owners_of(|fields| fields.item(identity)),
                };
                value.check();
            }
        }
    }

    fn owners_of(
        &self,
        part: impl Fn(&'a FieldSet) -> Option<&'a FieldSet>,
    ) -> Vec<(&'a str, &'a FieldSet)> {
        let owners = self.owners.iter();
        owners
            .filter_map(|&(name, fields)| Some((name, part(fields)?)))
            .collect()
    }
}
