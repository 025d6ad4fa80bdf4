//! `enum`.
//!
//! Matches `basicCommonValidator.Validate` in `k8s.io/kube-openapi/pkg/validation/validate`.

use std::collections::{HashMap, HashSet};

use kubemodel_document::{Node, Value};
use kubemodel_schema::Schema;

use super::collections::canonical;
use crate::field::Field;
use crate::messages::{Choices, Quoted};
use crate::{Fix, Reason};

/// How many choices the values of one object are compared with before enums get an index.
const SCAN_BUDGET: usize = 100_000;

/// What is kept of each enum, so that many values under a long one take linear time.
#[derive(Default)]
pub(super) struct Enums {
    scanned: usize,
    indexes: HashMap<*const Schema, HashSet<String>>,
    /// The choices as messages show them.
    texts: HashMap<*const Schema, Vec<String>>,
}

impl Enums {
    pub fn check<'a>(&mut self, field: Field<'a>, node: &Node, schema: &Schema) -> Field<'a> {
        let allowed = schema.enum_values();
        if allowed.is_empty() || self.allows(schema, node) {
            return field;
        }
        let text = |node: &Node| {
            node.as_str()
                .map_or_else(|| node.to_string(), str::to_owned)
        };
        let texts = self.texts.entry(schema);
        let choices = texts.or_insert_with(|| allowed.iter().map(text).collect());
        let (written, fix) = match &node.value {
            Value::String(text) => {
                let search = || Fix::nearest(text, allowed.iter().filter_map(Node::as_str));
                (
                    Quoted(text).to_string(),
                    field.suggest(allowed.len(), search),
                )
            }
            Value::List(_) | Value::Map(_) => ("this".to_owned(), None),
            _ => (node.to_string(), None),
        };
        let message = format_args!("must be {}, not {written}", Choices(choices));
        field.report_with_fix(Reason::NotSupported, message, fix)
    }

    fn allows(&mut self, schema: &Schema, node: &Node) -> bool {
        // The server converts the value to each choice's type first.
        let truncated = match node.value {
            Value::Null => return false,
            Value::Float(number) => Some(Node::from(number as i64)),
            _ => None,
        };
        let mut forms = [Some(node), truncated.as_ref()].into_iter().flatten();
        let allowed = schema.enum_values();
        if self.scanned < SCAN_BUDGET {
            self.scanned += allowed.len();
            return forms.any(|form| allowed.contains(form));
        }
        let index = self.indexes.entry(schema);
        let index = index.or_insert_with(|| allowed.iter().map(canonical).collect());
        forms.any(|form| index.contains(&canonical(form)))
    }
}
