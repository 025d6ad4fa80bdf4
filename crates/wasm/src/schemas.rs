//! The schemas that generated classes embed, which the host sends once and then names by number.

use kubemodel_check::{Subject, TypeMeta};
use kubemodel_schema::{Additional, Schema, SchemaRef, Type, builtin, compact};
use serde::Deserialize;

use crate::Outcome;

/// How to make a schema. The numbers are those of earlier schemas, and the request's body is the
/// text that a form needs. `npm/src/schema.ts` has the forms as generated code writes them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Form {
    /// The body is a kind. With `schema`, that part replaces the kind's own schema.
    Kind { schema: Option<usize> },
    /// The body is the schema of a type that is only part of an object.
    Part,
    /// The body is the id of a built-in definition.
    BuiltIn,
    /// The part at `path` inside another schema, or only these `fields` of it.
    Within {
        outer: usize,
        path: Vec<String>,
        fields: Option<Vec<String>>,
    },
    /// A list of objects of a kind.
    ListOf(usize),
    /// A built-in or bundled kind, or a list of one.
    Named { api_version: String, kind: String },
}

/// The schemas that the host has added.
#[derive(Default)]
pub(crate) struct Schemas(Vec<Subject>);

impl Schemas {
    /// Adds a schema, and returns its number.
    pub fn add(&mut self, form: Form, body: &str) -> Outcome<usize> {
        let schema = match form {
            Form::Kind { schema } => {
                let mut kind = compact::read_kind(body)?;
                if let Some(number) = schema {
                    kind.schema = self.root(number)?.clone();
                }
                Subject::Kind(kind.into())
            }
            Form::Part => Subject::Part(compact::read(body)?),
            Form::BuiltIn => {
                let unknown = || format!("{body} is unknown to this release of kubemodel");
                Subject::Part(builtin::definition(body).ok_or_else(unknown)?)
            }
            Form::Within {
                outer,
                path,
                fields,
            } => {
                let missing = || format!("the model's schema has nothing at {}", path.join("."));
                let mut steps = path.iter();
                let part = steps.try_fold(self.root(outer)?, |schema, step| child(schema, step));
                let part = part.ok_or_else(missing)?;
                Subject::Part(match fields {
                    Some(fields) => only_fields(part, &fields).into(),
                    None => part.clone(),
                })
            }
            Form::ListOf(number) => match self.get(number)? {
                Subject::Kind(kind) => Subject::ListOf(kind.clone()),
                _ => return Err("the items of a list must be of a kind".into()),
            },
            Form::Named { api_version, kind } => Subject::Claimed(TypeMeta {
                api_version: api_version.into(),
                kind: kind.into(),
            }),
        };
        self.0.push(schema);
        Ok(self.0.len() - 1)
    }

    pub fn get(&self, number: usize) -> Outcome<&Subject> {
        Ok(self.0.get(number).ok_or("there is no such schema")?)
    }

    fn root(&self, number: usize) -> Outcome<&SchemaRef> {
        match self.get(number)? {
            Subject::Kind(kind) => Ok(&kind.schema),
            Subject::Part(schema) => Ok(schema),
            _ => Err("only a kind or a part has parts inside it".into()),
        }
    }
}

/// `step` is a field's name, `[]` for the items of a list, or `{}` for the values of a map.
fn child<'s>(schema: &'s Schema, step: &str) -> Option<&'s SchemaRef> {
    match (schema.property(step), step, &schema.additional) {
        (Some(field), ..) => Some(&field.schema),
        (None, "[]", _) => schema.items.as_ref(),
        (None, "{}", Additional::Values(values)) => Some(values),
        _ => None,
    }
}

/// The schema of a Go struct that is embedded in `outer`. The rules of `outer` itself are left
/// out, since they may speak of its other fields.
fn only_fields(outer: &Schema, fields: &[String]) -> Schema {
    let mut schema = Schema {
        properties: outer.properties.clone(),
        required: outer.required.clone(),
        ..Schema::of(Type::Object)
    };
    schema.retain_fields(|field| fields.iter().any(|name| field.name == name));
    schema
}
