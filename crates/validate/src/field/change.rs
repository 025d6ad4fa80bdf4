//! Comparing a built-in field with what it was before an update.

use kubemodel_document::{Node, Value};

use super::Field;
use crate::Reason;

/// The fields that hold a quantity, or a map of them.
const QUANTITY_FIELDS: [&str; 8] = [
    "capacity",
    "divisor",
    "hard",
    "limits",
    "overhead",
    "podFixed",
    "requests",
    "sizeLimit",
];

/// The fields of pods in which `0`, `false`, `""` or `{}` is not the same as nothing.
const POINTER_FIELDS: [&str; 21] = [
    "allowPrivilegeEscalation",
    "automountServiceAccountToken",
    "capabilities",
    "emptyDir",
    "enableServiceLinks",
    "fsGroup",
    "hostProcess",
    "hostUsers",
    "labelSelector",
    "mode",
    "optional",
    "priority",
    "privileged",
    "readOnlyRootFilesystem",
    "runAsGroup",
    "runAsNonRoot",
    "runAsUser",
    "securityContext",
    "setHostnameAsFQDN",
    "shareProcessNamespace",
    "tolerationSeconds",
];

impl Field<'_> {
    /// Whether this equals `old` once decoded: absent is as good as empty, and `1Gi` as `1024Mi`.
    pub fn same_as(self, old: Field<'_>) -> bool {
        self.first_change(old).is_none()
    }

    /// `Invalid` unless this is the same as `old`.
    pub fn immutable(self, old: Field<'_>) -> Self {
        self.immutable_else(Reason::Invalid, old)
    }

    /// The same, where the server gives another reason.
    pub fn immutable_else(self, reason: Reason, old: Field<'_>) -> Self {
        let Some(change) = self.first_change(old) else {
            return self;
        };
        change
            .reported_as(self)
            .report(reason, "cannot be changed once the object exists");
        self.when(false)
    }

    /// The first value at or below this field that differs from its counterpart in `old`.
    pub fn first_change(self, old: Field<'_>) -> Option<Self> {
        self.first_change_except(old, &[])
    }

    /// The same, except for the fields in `free`: dotted chains of names, which pass through lists.
    pub fn first_change_except(self, old: Field<'_>, free: &[&str]) -> Option<Self> {
        self.find_change(old, false, free)
    }

    fn find_change(self, old: Field<'_>, in_quantities: bool, free: &[&str]) -> Option<Self> {
        if self.node == old.node {
            return None;
        }
        let in_quantities = in_quantities || QUANTITY_FIELDS.contains(&self.name());
        match (self.node.map(|n| &n.value), old.node.map(|n| &n.value)) {
            (Some(Value::Map(_)), _) | (_, Some(Value::Map(_))) => {
                self.find_changed_field(old, in_quantities, free)
            }
            (Some(Value::List(_)), Some(Value::List(_))) if self.len() == old.len() => {
                let mut pairs = self.each().zip(old.each());
                pairs.find_map(|(new, old)| new.find_change(old, in_quantities, free))
            }
            _ if in_quantities
                && self.quantity().is_some()
                && self.quantity() == old.quantity() =>
            {
                None
            }
            _ => (self.is_set() || old.is_set()).then_some(self),
        }
    }

    fn find_changed_field(
        self,
        old: Field<'_>,
        in_quantities: bool,
        free: &[&str],
    ) -> Option<Self> {
        let compare = |name: &str, new: Self, old: Field<'_>| {
            if free.contains(&name) {
                return None;
            }
            if POINTER_FIELDS.contains(&name) && new.is_present() != old.is_present() {
                return Some(new);
            }
            let below = free
                .iter()
                .filter_map(|it| it.strip_prefix(name)?.strip_prefix('.'));
            new.find_change(old, in_quantities, &below.collect::<Vec<_>>())
        };
        let (new_fields, old_fields) = (self.by_key(), old.by_key());
        let is_removed = |(name, old): (&str, Field<'_>)| {
            !new_fields.has(name) && compare(name, self.with_value(&NULL), old).is_some()
        };
        let changed = self
            .fields()
            .find_map(|(name, new)| compare(name, new, old_fields.get(name)));
        changed.or_else(|| old.fields().any(is_removed).then_some(self))
    }
}

static NULL: Node = Node {
    value: Value::Null,
    span: kubemodel_document::Span::NONE,
};
