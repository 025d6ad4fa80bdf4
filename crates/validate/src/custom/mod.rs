//! Judging a value by its schema, as the server judges a custom resource.

mod alternatives;
mod collections;
mod defaults;
mod field_path;
mod past;
mod rules;
mod scalars;
mod scale;

use kubemodel_cel::Budget;
use kubemodel_document::{Node, Value};
use kubemodel_schema::Schema;

pub(crate) use self::defaults::apply_defaults;
pub(crate) use self::field_path::field_path;
use self::past::Past;
pub(crate) use self::scale::check_scale;
use crate::field::Field;
use crate::{Reason, meta};

/// Checks a pruned and defaulted value. `is_resource` says that it is a whole object.
pub(crate) fn check(field: Field<'_>, schema: &Schema, old: Option<Field<'_>>, is_resource: bool) {
    let mut walk = Walk {
        // The server forgives every duplicate if the stored object has one.
        forgives_duplicates: old.is_some_and(|old| has_duplicates(old, schema)),
        budget: Some(Budget::new()),
    };
    let past = match (field.node(), old.and_then(Field::node)) {
        (Some(new), Some(old)) if !is_resource => Past::between(schema, new, old),
        (_, Some(old)) => Past::of_resource(schema, old),
        (_, None) => Past::NONE,
    };
    walk.visit(field, schema, past, is_resource);
}

fn has_duplicates(old: Field<'_>, schema: &Schema) -> bool {
    let mut walk = Walk {
        forgives_duplicates: false,
        budget: None,
    };
    let issues = old.trial(|| walk.visit(old, schema, Past::NONE, true));
    issues.iter().any(|issue| issue.reason == Reason::Duplicate)
}

struct Walk {
    forgives_duplicates: bool,
    /// What CEL rules may still spend; none once no more of them are to run.
    budget: Option<Budget>,
}

impl Walk {
    fn visit(&mut self, field: Field<'_>, schema: &Schema, past: Past<'_>, is_resource: bool) {
        let Some(node) = field.node() else { return };
        let start = field.mark();
        let excused = past.excuse(field);
        if !scalars::check_type(excused, node, schema) {
            return;
        }
        if schema.embedded_resource && !is_resource && node.as_map().is_some() {
            meta::check_embedded(field);
        }
        scalars::check_value(excused, node, schema);
        match &node.value {
            Value::Null => return,
            Value::Map(_) => self.visit_map(field, node, schema, past),
            Value::List(_) => self.visit_list(field, node, schema, past),
            _ => {}
        }
        self.check_alternatives(field, schema, past);
        // A rule may rely on the types and sizes that its schema promises.
        if !schema.rules.is_empty() && !field.found_since(start, undermines_rules) {
            self.run_rules(field, node, schema, past, is_resource);
        }
    }

    fn visit_map(&mut self, field: Field<'_>, node: &Node, schema: &Schema, past: Past<'_>) {
        collections::check_map(past.excuse(field), node, schema);
        for (key, child) in field.fields() {
            if let (Some(child_schema), Some(value)) = (schema.child(key), child.node()) {
                self.visit(child, child_schema, past.field(key, value), false);
            }
        }
    }

    fn visit_list(&mut self, field: Field<'_>, node: &Node, schema: &Schema, past: Past<'_>) {
        collections::check_list(past.excuse(field), schema);
        let duplicates = if self.forgives_duplicates {
            field.as_warning()
        } else {
            field
        };
        collections::check_list_type(duplicates, schema);
        if let Some(item_schema) = &schema.items {
            for (item, past) in field.each().zip(past.items(node.items())) {
                self.visit(item, item_schema, past, false);
            }
        }
    }
}

fn undermines_rules(reason: Reason) -> bool {
    use Reason::{NotSupported, Required, TooLong, TooMany, TypeInvalid};
    matches!(
        reason,
        NotSupported | Required | TooLong | TooMany | TypeInvalid
    )
}
