//! What JSON Schema can say and a CRD cannot, put in a CRD's terms.

use kubemodel_document::Node;

use super::Setting;
use super::reader::{Reader, named_type};
use crate::{Additional, Constraints, NodeError, Schema, SchemaRef, Type};

/// The schemas `true` and `false`.
pub(super) fn boolean(allowed: bool) -> Schema {
    let mut schema = Schema::any();
    schema.nullable = allowed;
    if !allowed {
        schema.constrain().not = Some(Schema::default().into());
    }
    schema
}

/// Reads `type`, which may be a list and may name null.
pub(super) fn set_types(schema: &mut Schema, keyword: Setting<'_>) -> Result<(), NodeError> {
    let names = match keyword.node().and_then(Node::as_list) {
        Some(_) => keyword.names()?,
        None => Vec::from_iter(keyword.text()?.map(Into::into)),
    };
    schema.nullable = names.iter().any(|name| name == "null");
    let others = names.iter().filter(|name| *name != "null");
    let types = others.map(|name| named_type(name, keyword));
    match types.collect::<Result<Vec<_>, _>>()?[..] {
        [] if schema.nullable => schema.constrain().enum_values = vec![Node::default()],
        [] => {}
        [only] => schema.ty = only,
        [Type::String, Type::Integer] | [Type::Integer, Type::String] => {
            schema.ty = Type::IntOrString;
        }
        ref several => {
            let branches = several.iter().map(|&ty| Schema::of(ty).into());
            schema.constrain().any_of = branches.collect();
        }
    }
    Ok(())
}

/// Adds the keywords of `node` that the model has no field for.
pub(super) fn translate<'a>(
    schema: &mut Schema,
    node: &'a Node,
    reader: &mut Reader<'a>,
) -> Result<(), NodeError> {
    if schema.format.as_deref() == Some("int-or-string") {
        (schema.ty, schema.format) = (Type::IntOrString, None);
    }
    if let Some(only) = node.get("const") {
        schema.constrain().enum_values = vec![only.detached()];
    }
    // The model has one schema for all other keys, so which key matches which pattern is lost.
    if let patterns @ [_, ..] = Setting::of(node, "patternProperties").entries()? {
        let closed = matches!(schema.additional, Additional::Forbidden);
        schema.additional = match patterns {
            [only] if closed => Additional::Values(reader.schema(&only.value)?),
            _ => Additional::Allowed,
        };
    }
    if let Some(condition) = node.get("if") {
        let condition = reader.branch(condition)?;
        let unmet = requiring(|c| c.not = Some(condition.clone()));
        for (key, exemption) in [("then", unmet), ("else", condition)] {
            if let Some(consequence) = node.get(key) {
                let either = vec![exemption, reader.branch(consequence)?];
                schema
                    .constrain()
                    .all_of
                    .push(requiring(|c| c.any_of = either));
            }
        }
    }
    Ok(())
}

fn requiring(set: impl FnOnce(&mut Constraints)) -> SchemaRef {
    let mut schema = Schema::default();
    set(schema.constrain());
    schema.into()
}

/// Makes explicit what these dialects imply. With `open`, undeclared content is allowed.
pub(super) fn infer(schema: &mut Schema, open: bool) {
    if schema.ty == Type::Any && !schema.properties.is_empty() {
        schema.ty = Type::Object;
    }
    if schema.ty == Type::Array && schema.items.is_none() {
        schema.items = Some(Schema::any().into());
    }
    let composed = schema
        .constraints
        .as_ref()
        .is_some_and(|c| !c.all_of.is_empty());
    match (schema.ty, &schema.additional) {
        (Type::Any, Additional::Unstated) => schema.preserve_unknown_fields |= open || !composed,
        (Type::Object, Additional::Unstated) => schema.preserve_unknown_fields |= open,
        (Type::Object, Additional::Allowed) if open => {
            (schema.additional, schema.preserve_unknown_fields) = (Additional::Unstated, true);
        }
        _ => {}
    }
}
