//! The types that Go decodes by hand, which OpenAPI describes wrongly or not at all.

use super::{definitions, owns, short_id};
use crate::{Schema, SchemaRef, Type};

/// The schema of the definition with the full id `id`, if it is one of them.
pub fn special(id: &str) -> Option<Schema> {
    let schema = match Some(short_id(id)).filter(|_| owns(id))? {
        "Quantity" | "IntOrString" => Schema::of(Type::IntOrString),
        "meta.v1.Time" | "meta.v1.MicroTime" => Schema {
            format: Some("date-time".into()),
            ..Schema::of(Type::String)
        },
        "RawExtension" | "meta.v1.FieldsV1" | "apiextensions.v1.JSON" => Schema::any(),
        "apiextensions.v1.JSONSchemaPropsOrArray" => {
            schema_or("list<apiextensions.v1.JSONSchemaProps>")
        }
        "apiextensions.v1.JSONSchemaPropsOrBool" => schema_or("boolean"),
        "apiextensions.v1.JSONSchemaPropsOrStringArray" => schema_or("list<string>"),
        _ => return None,
    };
    Some(Schema {
        definition: Some(id.into()),
        ..schema
    })
}

fn schema_or(other: &'static str) -> Schema {
    let branch = |name| SchemaRef::lazy(move || Schema::clone(&definitions::of_type(name)));
    let mut schema = Schema::any();
    schema.constrain().any_of = vec![branch("apiextensions.v1.JSONSchemaProps"), branch(other)];
    schema
}
