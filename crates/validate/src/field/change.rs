//! Comparing a built-in field with what it was before an update.

use kubemodel_document::{Node, Step, Value};
use kubemodel_formats::time;
use kubemodel_schema::builtin::go_struct;
use kubemodel_schema::{Scalar, Schema};

use super::Field;
use crate::Reason;
use crate::rules::Warning;

/// The Go type of a value, as far as it is known.
#[derive(Clone, Copy, Default)]
struct GoType<'s> {
    schema: Option<&'s Schema>,
    is_pointer: bool,
}

impl<'s> GoType<'s> {
    fn field(self, name: &str) -> Self {
        Self {
            schema: self.schema.and_then(|owner| owner.child(name)),
            is_pointer: (self.schema).is_some_and(|owner| go_struct(owner).field(name).is_pointer),
        }
    }

    fn item(self) -> Self {
        Self {
            schema: self.schema.and_then(|list| list.items.as_deref()),
            is_pointer: false,
        }
    }

    fn is_map(self) -> bool {
        self.schema.is_some_and(|it| it.values().is_some())
    }

    fn scalar(self) -> Option<Scalar> {
        self.schema?.scalar()
    }
}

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

    /// `Forbidden` if this map is written as `{}`, for where the server tells that from the absent
    /// map that it has stored.
    pub fn not_emptied(self, old: Field<'_>) {
        self.if_present()
            .when(self.len() == 0 && old.len() == 0)
            .forbidden("counts as a change, as an empty map is stored as none: leave it out");
    }

    /// Warns if `old` left this to the cluster, whose choice an update must repeat.
    pub fn pinned_after(self, old: Field<'_>) {
        let message =
            "is refused unless it is what the cluster chose when the old object left it out";
        self.when(!old.is_present())
            .warn(Warning::SERVER_CHOSEN_VALUE, message);
    }

    /// The first value at or below this field that differs from its counterpart in `old`.
    pub fn first_change(self, old: Field<'_>) -> Option<Self> {
        self.first_change_except(old, &[])
    }

    /// The same, except for the fields in `free`: dotted chains of names, which pass through lists.
    pub fn first_change_except(self, old: Field<'_>, free: &[&str]) -> Option<Self> {
        if self.node == old.node {
            return None;
        }
        let root = GoType {
            schema: old.findings().schema.as_deref(),
            is_pointer: false,
        };
        let ty = old.path().0.iter().fold(root, |ty, step| match step {
            Step::Field(name) | Step::Key(name) => ty.field(name),
            Step::Index(_) => ty.item(),
        });
        self.find_change(old, ty, free)
    }

    fn find_change(self, old: Field<'_>, ty: GoType<'_>, free: &[&str]) -> Option<Self> {
        if self.node == old.node {
            return None;
        }
        // Where a field below may change, the server makes the struct around it as needed.
        if ty.is_pointer && free.is_empty() && self.is_present() != old.is_present() {
            return Some(self);
        }
        match (self.node.map(|n| &n.value), old.node.map(|n| &n.value)) {
            (Some(Value::Map(_)), _) | (_, Some(Value::Map(_))) => {
                self.find_changed_field(old, ty, free)
            }
            (Some(Value::List(_)), Some(Value::List(_))) if self.len() == old.len() => {
                let mut pairs = self.each().zip(old.each());
                pairs.find_map(|(new, old)| new.find_change(old, ty.item(), free))
            }
            _ => (!self.is_same_scalar(old, ty)).then_some(self),
        }
    }

    fn is_same_scalar(self, old: Field<'_>, ty: GoType<'_>) -> bool {
        match ty.scalar() {
            Some(Scalar::Quantity) => {
                self.quantity().unwrap_or_default() == old.quantity().unwrap_or_default()
            }
            Some(Scalar::Time) => instant(self) == instant(old),
            _ => !self.is_set() && !old.is_set(),
        }
    }

    fn find_changed_field(self, old: Field<'_>, ty: GoType<'_>, free: &[&str]) -> Option<Self> {
        let compare = |name: &str, new: Self, old: Field<'_>| {
            if free.contains(&name) {
                return None;
            }
            // A key of a map counts even if its value is empty.
            if ty.is_map() && new.is_present() != old.is_present() {
                return Some(new);
            }
            let below = free
                .iter()
                .filter_map(|it| it.strip_prefix(name)?.strip_prefix('.'));
            new.find_change(old, ty.field(name), &below.collect::<Vec<_>>())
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

/// The server keeps whole seconds, and takes Go's zero time for none.
fn instant(field: Field<'_>) -> Option<i64> {
    const ZERO_TIME: i64 = -62_135_596_800;
    let seconds = time::parse(field.str()).ok()?.since_epoch.as_secs();
    (seconds != ZERO_TIME).then_some(seconds)
}

static NULL: Node = Node {
    value: Value::Null,
    span: kubemodel_document::Span::NONE,
};
