//! What each keyword may hold, wherever in a schema it stands.
//!
//! Matches `specStandardValidatorV3.validate` and `ValidateCustomResourceDefinitionOpenAPISchema`
//! in `k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation`.

use kubemodel_formats::openapi;
use kubemodel_formats::regex::Regex;

use super::{PRESERVE, RULES, rules};
use crate::field::Field;
use crate::messages::Quoted;
use crate::rules::Warning;

const TYPES: &[&str] = &["array", "boolean", "integer", "number", "object", "string"];

pub(super) fn check(schema: Field<'_>) {
    for (keyword, value) in schema.fields() {
        let unsupported = |applies| {
            value
                .when(applies)
                .as_key()
                .forbidden("is not supported in a CRD")
        };
        match keyword {
            "$ref" => value
                .as_key()
                .forbidden("is not supported in a CRD: write the schema out"),
            "$schema" | "definitions" | "id" | "patternProperties" => unsupported(value.is_set()),
            "additionalItems" | "dependencies" => unsupported(true),
            "additionalProperties" => check_additional(value, schema),
            "items" => value
                .when(value.each().next().is_some())
                .forbidden("must be one schema, not a list"),
            "format" => warn_of_format(value, schema.get("type").str()),
            "pattern" => check_pattern(value),
            "type" => value.if_set().one_of(TYPES),
            "uniqueItems" => value
                .if_set()
                .forbidden("must not be true: use `x-kubernetes-list-type: set`"),
            PRESERVE => value.ensure(value.is_true(), "must be true, or left out"),
            RULES => rules::check_form(value),
            _ => value,
        };
    }
}

fn check_additional<'a>(additional: Field<'a>, schema: Field<'a>) -> Field<'a> {
    let clashes = !additional.is_true() && schema.get("properties").is_set();
    additional
        .when(clashes)
        .forbidden("cannot be used with `properties`: an object is a struct or a map")
}

fn warn_of_format<'a>(format: Field<'a>, ty: &str) -> Field<'a> {
    let is_known = match ty {
        "string" => openapi::checker(format.str()).is_some() || format.str().starts_with("k8s-"),
        "integer" => matches!(format.str(), "int32" | "int64"),
        "number" => matches!(format.str(), "float" | "double"),
        _ => true,
    };
    // The server has warned of these since 1.34.
    format.if_set().when(!is_known && format.since(34)).warn(
        Warning::CRD_UNKNOWN_FORMAT,
        format_args!(
            "{} is no format of `type: {ty}`, and is ignored",
            Quoted(format.str())
        ),
    )
}

fn check_pattern(pattern: Field<'_>) -> Field<'_> {
    match Regex::new(pattern.str()) {
        Ok(_) => pattern,
        Err(error) => pattern.invalid(format_args!(
            "is not a regular expression in Go's syntax: {error}"
        )),
    }
}
