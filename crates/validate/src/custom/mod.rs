//! Checking a value against its schema, as the server checks a custom resource.
//!
//! Matches `ValidateCustomResource` and `ValidateCustomResourceUpdate` in
//! `k8s.io/apiextensions-apiserver/pkg/apiserver/validation`.

mod alternatives;
mod collections;
mod defaults;
mod enums;
mod field_path;
mod ratcheting;
mod rules;
mod scalars;
mod scale;

use crate::features::Feature;
use crate::rules::Warning;
use kubemodel_cel::Budget;
use kubemodel_document::{Node, Value};
use kubemodel_schema::Schema;

use self::alternatives::Alternatives;
pub(crate) use self::collections::canonical;
pub(crate) use self::defaults::apply_defaults;
use self::enums::Enums;
pub(crate) use self::field_path::field_path;
use self::ratcheting::OldValue;
pub(crate) use self::scalars::overflows;
pub(crate) use self::scale::check_scale;
use crate::field::Field;
use crate::{Reason, meta};

/// Checks a pruned and defaulted value. `is_resource` says that it is a whole object.
pub(crate) fn check(field: Field<'_>, schema: &Schema, old: Option<Field<'_>>, is_resource: bool) {
    let mut validator = SchemaValidator {
        // The server allows every duplicate if the stored object has one.
        allows_duplicates: old.is_some_and(|old| has_duplicates(old, schema)),
        budget: Some(Budget::new()),
        ..SchemaValidator::default()
    };
    let old = match (field.node(), old.and_then(Field::node)) {
        (Some(new), Some(old)) if !is_resource => OldValue::between(schema, new, old),
        (_, Some(old)) => OldValue::of_resource(schema, old),
        (_, None) => OldValue::NONE,
    };
    let old = old.ratcheting_if(field.is_on(Feature::CRDValidationRatcheting));
    validator.visit(field, schema, old, is_resource);
    validator.alternatives.check_depth(field);
}

fn has_duplicates(old: Field<'_>, schema: &Schema) -> bool {
    let mut validator = SchemaValidator::default();
    let issues = old.collect_issues(|| validator.visit(old, schema, OldValue::NONE, true));
    issues.iter().any(|issue| issue.reason == Reason::Duplicate)
}

/// The state of one check of a value, which must not change meanwhile.
#[derive(Default)]
struct SchemaValidator {
    allows_duplicates: bool,
    /// What CEL rules may still spend; none once no more of them are to run.
    budget: Option<Budget>,
    alternatives: Alternatives,
    enums: Enums,
}

impl SchemaValidator {
    fn visit(&mut self, field: Field<'_>, schema: &Schema, old: OldValue<'_>, is_resource: bool) {
        let Some(node) = field.node() else { return };
        let start = field.issue_count();
        let ratcheted = old.ratchet(field);
        if !scalars::check_type(ratcheted, node, schema) {
            // Ratcheting spares the type, but not a rule that then fails to run.
            if old.is_unchanged() && !node.is_null() {
                self.run_rules(field, node, schema, old, is_resource);
            }
            return;
        }
        if schema.embedded_resource && !is_resource && node.as_map().is_some() {
            meta::check_embedded(field);
        }
        scalars::check_value(self.enums.check(ratcheted, node, schema), node, schema);
        match &node.value {
            Value::Null => return,
            Value::Map(_) => self.visit_map(field, node, schema, old),
            Value::List(_) => self.visit_list(field, node, schema, old),
            _ => {}
        }
        self.check_alternatives(field, schema, old);
        // A rule may rely on the types and sizes that its schema promises.
        if !schema.rules.is_empty() && !field.has_reason_since(start, blocks_rules) {
            self.run_rules(field, node, schema, old, is_resource);
        }
    }

    fn visit_map(&mut self, field: Field<'_>, node: &Node, schema: &Schema, old: OldValue<'_>) {
        collections::check_map(old.ratchet(field), node, schema);
        let old_field = old.fields();
        for (key, child) in field.fields() {
            if let (Some(child_schema), Some(value)) = (schema.child(key), child.node()) {
                self.visit(child, child_schema, old_field(key, value), false);
            }
        }
    }

    fn visit_list(&mut self, field: Field<'_>, node: &Node, schema: &Schema, old: OldValue<'_>) {
        collections::check_list(old.ratchet(field), schema);
        let duplicates = field.warning_unless(!self.allows_duplicates, Warning::STORED_DUPLICATE);
        collections::check_list_type(duplicates, schema);
        if let Some(item_schema) = &schema.items {
            for (item, old) in field.each().zip(old.items(node.items())) {
                self.visit(item, item_schema, old, false);
            }
        }
    }
}

fn blocks_rules(reason: Reason) -> bool {
    use Reason::{NotSupported, Required, TooLong, TooMany, TypeInvalid};
    matches!(
        reason,
        NotSupported | Required | TooLong | TooMany | TypeInvalid
    )
}
