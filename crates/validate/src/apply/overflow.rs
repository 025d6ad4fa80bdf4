//! Numbers that are too large for their fields, which a patch cuts down where a create is refused.
//!
//! Matches `fromUnstructured` in `k8s.io/apimachinery/pkg/runtime`.

use kubemodel_document::{Node, Value};

use super::Shape;
use crate::field::Field;
use crate::rules::Warning;

/// Gives each 32-bit field of `merged` the value that the server would keep.
pub(super) fn wrap(merged: &mut Node, place: Field<'_>, shape: Shape<'_>) {
    if !has_large_number(merged) {
        return;
    }
    let span = merged.span;
    match &mut merged.value {
        Value::Int(number) if shape.is_int32() => {
            let kept = *number as i32;
            let message = format_args!("{number} does not fit in 32 bits, and is stored as {kept}");
            let written = Node {
                value: Value::Int(*number),
                span,
            };
            place
                .with_value(&written)
                .warn(Warning::INTEGER_OVERFLOW, message);
            *number = kept.into();
        }
        Value::Map(map) => {
            for (name, value) in map.iter_mut() {
                wrap(value, place.get(name), shape.field(name));
            }
        }
        Value::List(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                wrap(item, place.index(index), shape.item());
            }
        }
        _ => {}
    }
}

fn has_large_number(node: &Node) -> bool {
    node.as_int()
        .is_some_and(|number| i32::try_from(number).is_err())
        || node.items().iter().any(has_large_number)
        || node.entries().iter().any(|it| has_large_number(&it.value))
}
