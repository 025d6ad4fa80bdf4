//! The keywords that mean the same in every dialect. A null value takes a keyword away.

use kubemodel_document::{Node, Text};

use super::Setting;
use crate::{Bound, Constraints, ListType, NodeError, Pattern, Rule, Schema, SchemaRef, Type};

/// How a dialect reads a branch of `allOf`, `anyOf`, `oneOf` or `not`.
pub(crate) type ReadBranch<'r, 'a> = &'r mut dyn FnMut(&'a Node) -> Result<SchemaRef, NodeError>;

/// Sets one keyword of `node` on `schema`. False if it is none of the common ones.
pub(crate) fn apply<'a>(
    schema: &mut Schema,
    node: &'a Node,
    keyword: Setting<'a>,
    branch: ReadBranch<'_, 'a>,
) -> Result<bool, NodeError> {
    match keyword.key {
        "description" => schema.description = keyword.text()?.map(Box::from),
        "format" => schema.format = keyword.text()?.map(Text::from),
        "nullable" => schema.nullable = keyword.flag()?,
        "default" => schema.default = keyword.node().map(Node::detached),
        "required" => schema.required = keyword.names()?,
        "x-kubernetes-list-type" => schema.list_type = list_type(keyword, node)?,
        "x-kubernetes-list-map-keys" => {
            if let ListType::Map(keys) = &mut schema.list_type {
                *keys = keyword.names()?;
            }
        }
        "x-kubernetes-map-type" => schema.atomic_map = keyword.text()? == Some("atomic"),
        "x-kubernetes-preserve-unknown-fields" => {
            schema.preserve_unknown_fields = keyword.flag()?
        }
        "x-kubernetes-embedded-resource" => schema.embedded_resource = keyword.flag()?,
        "x-kubernetes-validations" => {
            schema.rules = keyword.each()?.map(rule).collect::<Result<_, _>>()?;
        }
        "x-kubernetes-int-or-string" => {
            if keyword.flag()? {
                schema.ty = Type::IntOrString;
            }
        }
        _ => return constrain(schema, node, keyword, branch),
    }
    Ok(true)
}

fn constrain<'a>(
    schema: &mut Schema,
    node: &'a Node,
    keyword: Setting<'a>,
    branch: ReadBranch<'_, 'a>,
) -> Result<bool, NodeError> {
    let mut branches = || -> Result<Vec<SchemaRef>, NodeError> {
        keyword.items()?.iter().map(&mut *branch).collect()
    };
    match keyword.key {
        "enum" => {
            schema.constrain().enum_values = keyword.items()?.iter().map(Node::detached).collect();
        }
        "minimum" | "exclusiveMinimum" => {
            schema.constrain().minimum = bound(node, "minimum", "exclusiveMinimum", f64::gt)?;
        }
        "maximum" | "exclusiveMaximum" => {
            schema.constrain().maximum = bound(node, "maximum", "exclusiveMaximum", f64::lt)?;
        }
        "multipleOf" => schema.constrain().multiple_of = keyword.number()?,
        "minLength" => schema.constrain().min_length = keyword.count()?,
        "maxLength" => schema.constrain().max_length = keyword.count()?,
        "pattern" => schema.constrain().pattern = keyword.text()?.map(Pattern::new),
        "minItems" => schema.constrain().min_items = keyword.count()?,
        "maxItems" => schema.constrain().max_items = keyword.count()?,
        "uniqueItems" => schema.constrain().unique_items = keyword.flag()?,
        "minProperties" => schema.constrain().min_properties = keyword.count()?,
        "maxProperties" => schema.constrain().max_properties = keyword.count()?,
        "allOf" => schema.constrain().all_of = branches()?,
        "anyOf" => schema.constrain().any_of = branches()?,
        "oneOf" => schema.constrain().one_of = branches()?,
        "not" => schema.constrain().not = keyword.node().map(branch).transpose()?,
        _ => return Ok(false),
    }
    Ok(true)
}

impl Schema {
    /// The constraints, to add to.
    pub(crate) fn constrain(&mut self) -> &mut Constraints {
        self.constraints.get_or_insert_default()
    }
}

/// OpenAPI makes a limit exclusive with a flag; later JSON Schema gives a second limit.
fn bound(
    node: &Node,
    inclusive: &str,
    exclusive: &str,
    tighter: fn(&f64, &f64) -> bool,
) -> Result<Option<Bound>, NodeError> {
    let limit = Setting::of(node, inclusive).number()?;
    let exclusive = Setting::of(node, exclusive);
    let (limit, exclusive) = match exclusive.node().and_then(Node::as_number) {
        Some(open) if limit.is_some_and(|closed| tighter(&closed, &open)) => (limit, false),
        Some(open) => (Some(open), true),
        None => (limit, exclusive.flag()?),
    };
    Ok(limit.map(|limit| Bound { limit, exclusive }))
}

fn list_type(keyword: Setting<'_>, node: &Node) -> Result<ListType, NodeError> {
    match keyword.text()? {
        None | Some("atomic") => Ok(ListType::Atomic),
        Some("set") => Ok(ListType::Set),
        Some("map") => {
            let keys = Setting::of(node, "x-kubernetes-list-map-keys");
            Ok(ListType::Map(keys.required()?.names()?))
        }
        Some(other) => Err(keyword.error(format!("must be atomic, set or map, not {other:?}"))),
    }
}

fn rule(entry: Setting<'_>) -> Result<Rule, NodeError> {
    Ok(Rule {
        rule: entry.get("rule")?.required_text()?.to_owned(),
        message: entry.get("message")?.string()?,
        message_expression: entry.get("messageExpression")?.string()?,
        reason: entry.get("reason")?.string()?,
        field_path: entry.get("fieldPath")?.string()?,
        optional_old_self: entry.get("optionalOldSelf")?.flag()?,
        compiled: Default::default(),
    })
}
