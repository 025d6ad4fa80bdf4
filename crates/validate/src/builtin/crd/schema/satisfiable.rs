//! Schemas that the server stores, but that no value can meet.

use super::{EMBEDDED, PRESERVE, RESOURCE_FIELDS, properties, subschema};
use crate::Fix;
use crate::Reason;
use crate::custom::overflows;
use crate::field::Field;
use crate::messages::Quoted;
use crate::rules::Warning;

const SIZES: [(&str, &str, &str); 3] = [
    ("string", "minLength", "maxLength"),
    ("array", "minItems", "maxItems"),
    ("object", "minProperties", "maxProperties"),
];

pub(super) fn check(root: Field<'_>) {
    walk(root.as_warning(Warning::CRD_UNSATISFIABLE), true, false);
}

/// `keeps_others` says that a list above keeps the unknown fields of its items.
fn walk(schema: Field<'_>, is_resource: bool, keeps_others: bool) {
    let ty = schema.get("type").str();
    check_range(schema, ty);
    for (_, least, most) in SIZES.into_iter().filter(|(owner, ..)| *owner == ty) {
        let (least, most) = (schema.get(least), schema.get(most).if_present());
        let message = format_args!("is below `{}`, so no value is valid", least.name());
        most.ensure(most.int() >= least.int(), message);
    }
    check_enum(schema.get("enum").if_set(), ty);
    let keeps_others = keeps_others || schema.get(PRESERVE).is_true();
    if ty == "object" && !keeps_others && !schema.has("additionalProperties") {
        check_required(schema, is_resource);
    }
    let others = ["items", "additionalProperties"].map(|name| subschema(schema, name));
    for child in properties(schema)
        .map(|(_, child)| child)
        .chain(others.into_iter().flatten())
    {
        let is_resource = child.get(EMBEDDED).is_true();
        // The server keeps the fields of a resource's metadata, declared or not.
        let is_kept = (keeps_others && ty == "array") || child.name() == "metadata";
        walk(child, is_resource, is_kept);
    }
}

fn check_range(schema: Field<'_>, ty: &str) {
    let number = |name| schema.node()?.get(name)?.as_number();
    let (Some(most), maximum) = (number("maximum"), schema.get("maximum")) else {
        return;
    };
    if overflows(most) && !matches!(ty, "string" | "boolean" | "array" | "object") {
        let advice = Fix::Advice("leave it out".to_owned());
        let message = "overflows 64 bits on the server, which then refuses every integer";
        maximum.report_with_fix(Reason::Invalid, message, Some(advice));
    } else if let Some(least) = number("minimum").filter(|_| matches!(ty, "integer" | "number")) {
        let is_open =
            ["exclusiveMinimum", "exclusiveMaximum"].map(|name| schema.get(name).is_true());
        let is_empty = least > most || (least == most && is_open.contains(&true));
        maximum.ensure(
            !is_empty,
            "leaves no number above `minimum`, so no value is valid",
        );
    }
}

fn check_enum(choices: Field<'_>, ty: &str) {
    let fits = |choice: Field<'_>| {
        choice.node().is_some_and(|node| match ty {
            "string" => node.as_str().is_some(),
            "integer" | "number" => node.as_number().is_some(),
            "boolean" => node.as_bool().is_some(),
            _ => true,
        })
    };
    let message = format_args!("has no value of type {ty}, so no value is valid");
    choices.when(!choices.each().any(fits)).invalid(message);
}

/// The server drops a field that is not declared before it looks for the required ones.
fn check_required(schema: Field<'_>, is_resource: bool) {
    let declared = schema.get("properties").by_key();
    for name in schema.items("required") {
        let is_implied = is_resource && RESOURCE_FIELDS.contains(&name.str());
        let message = format_args!(
            "{} is not among the `properties`, so no value can have it",
            Quoted(name.str())
        );
        name.ensure(is_implied || declared.has(name.str()), message);
    }
}
