//! Reports what an object's types cannot hold, and takes out the nulls that mean "absent".

use kubemodel_document::{Node, Path, Span, Step, Value};
use kubemodel_formats::{base64, time};
use kubemodel_schema::{KubernetesVersion, Scalar, SchemaRef, nearest};

use super::types::{Named, Root, Type, is_kind};
use crate::plan::{Field, OBJECT_META};
use crate::{Language, rust, typescript};

/// The largest integer that a float, and so JavaScript, holds exactly.
const SAFE_INTEGER: u64 = 1 << 53;

struct Fit<'r> {
    is_rust: bool,
    /// The release of a built-in kind. A CRD decides for itself which fields it has.
    release: Option<KubernetesVersion>,
    path: Path,
    /// Whether the enclosing field preserves unknown fields, which a list passes on to its items.
    keeps_unknown: bool,
    report: &'r mut dyn FnMut(Span, Path, String),
}

pub(super) fn check(
    object: &mut Node,
    root: &Root,
    language: Language,
    report: &mut dyn FnMut(Span, Path, String),
) {
    let mut fit = Fit {
        is_rust: language == Language::Rust,
        release: root.generated.is_none().then_some(root.release),
        path: Path::default(),
        keeps_unknown: false,
        report,
    };
    fit.value(object, &root.ty);
}

impl Fit<'_> {
    fn fail(&mut self, span: Span, message: impl Into<String>) {
        (self.report)(span, self.path.clone(), message.into());
    }

    fn at<T>(&mut self, step: Step, check: impl FnOnce(&mut Self) -> T) -> T {
        self.path.0.push(step);
        let result = check(self);
        self.path.0.pop();
        result
    }

    fn value(&mut self, node: &mut Node, ty: &Type) {
        let (span, found) = (node.span, node.kind_name());
        let wanted = match (ty, &mut node.value) {
            (Type::Int32 | Type::IntOrString(true), Value::Int(n))
                if self.is_rust && i32::try_from(*n).is_err() =>
            {
                return self.fail(span, "does not fit the type's 32 bits");
            }
            (_, Value::Int(n))
                if n.unsigned_abs() > SAFE_INTEGER
                    && (!self.is_rust || matches!(ty, Type::Number)) =>
            {
                return self.fail(span, "is too large for a float to hold exactly");
            }
            (Type::Bytes, Value::String(text)) if base64::decode(text).is_err() => {
                return self.fail(span, "must be base64");
            }
            (Type::Enum(_, values), Value::String(text))
                if !self.is_rust && !values.contains(text) =>
            {
                return self.fail(span, format!("must be one of: {}", values.join(", ")));
            }
            (Type::Json, Value::List(_)) => {
                return self.value(node, &Type::List(Type::Json.into()));
            }
            (Type::Json, Value::Map(_)) => return self.value(node, &Type::Map(Type::Json.into())),
            (Type::Json, _)
            | (Type::Nullable(_), Value::Null)
            | (Type::Bool, Value::Bool(_))
            | (Type::Int32 | Type::Int64 | Type::IntOrString(_), Value::Int(_))
            | (Type::Number | Type::Quantity, Value::Int(_) | Value::Float(_))
            | (Type::String | Type::Bytes | Type::DateTime | Type::Enum(..), Value::String(_))
            | (Type::IntOrString(_) | Type::Quantity, Value::String(_)) => return,
            (Type::Nullable(inner), _) => return self.value(node, inner),
            (Type::List(item), Value::List(items)) => {
                let items = items.iter_mut().enumerate();
                return items.for_each(|(index, it)| {
                    self.at(Step::Index(index), |fit| fit.value(it, item))
                });
            }
            (Type::Map(value), Value::Map(_)) => return self.map(node, value),
            (Type::Struct(named, fields), Value::Map(_)) => {
                return self.generated(node, *named, fields);
            }
            (Type::BuiltIn(schema, _), _) if schema.properties.is_empty() => {
                return self.wrapper(node, schema);
            }
            (Type::BuiltIn(schema, _), Value::Map(_)) => return self.built_in(node, schema),
            (Type::Bool, _) => "true or false",
            (Type::Int32 | Type::Int64, _) => "an integer",
            (Type::Number, _) => "a number",
            (Type::IntOrString(_) | Type::Quantity, _) => "an integer or a string",
            (Type::String | Type::Bytes | Type::DateTime | Type::Enum(..), _) => "a string",
            (Type::List(_), _) => "a list",
            (Type::Map(_) | Type::Struct(..) | Type::BuiltIn(..), _) => "a map",
        };
        self.fail(span, format!("must be {wanted}, not {found}"));
    }

    /// Calls `keep` at each entry, and removes those for which it returns false.
    fn entries(
        &mut self,
        node: &mut Node,
        mut keep: impl FnMut(&mut Self, &str, Span, &mut Node) -> bool,
    ) {
        if let Some(map) = node.as_map_mut() {
            map.retain(|key, span, value| {
                self.at(Step::Field(key.into()), |fit| keep(fit, key, span, value))
            });
        }
    }

    /// Go reads a null in a map of strings as "". A CRD's schema drops it.
    fn map(&mut self, node: &mut Node, ty: &Type) {
        let is_read_by_go =
            self.release.is_some() || self.path.0.first() == Some(&Step::Field("metadata".into()));
        self.entries(node, |fit, _, _, value| {
            match ty {
                _ if !value.is_null() => {}
                Type::Json | Type::Nullable(_) => {}
                Type::String | Type::Bytes if is_read_by_go => {
                    value.value = Value::String("".into())
                }
                _ if is_read_by_go => {}
                _ => return false,
            }
            fit.value(value, ty);
            true
        });
    }

    fn generated(&mut self, node: &mut Node, named: Named, fields: &[Field]) {
        let keeps_unknown = self.keeps_unknown;
        self.entries(node, |fit, key, span, value| {
            match fields.iter().find(|field| field.property.name == key) {
                None if named.is_kind() && matches!(key, "apiVersion" | "kind") => {}
                None if keeps_unknown || named.keeps(key) => fit.value(value, &Type::Json),
                None => fit.unknown(span, key, fields.iter().map(|it| it.property.name.as_str())),
                Some(field) if value.is_null() => return field.property.schema.nullable,
                Some(field) if field.rust_type.is_some() => fit.fail(
                    span,
                    "has a type of your own, for which no code can be written",
                ),
                Some(field) => {
                    let schema = &field.property.schema;
                    fit.keeps_unknown = schema.items.is_some() && schema.preserve_unknown_fields;
                    fit.value(value, &named.type_of(field));
                    fit.keeps_unknown = keeps_unknown;
                }
            }
            true
        });
        let required = fields
            .iter()
            .skip(usize::from(named.is_kind()))
            .filter(|it| it.required);
        self.require(node, required.map(|it| it.property.name.as_str()));
    }

    fn built_in(&mut self, node: &mut Node, schema: &SchemaRef) {
        let is_nested_kind = is_kind(schema) && !self.path.0.is_empty();
        self.entries(node, |fit, key, span, value| {
            match (schema.property(key), fit.release) {
                (None, _) => fit.unknown(span, key, schema.properties.iter().map(|it| it.name.as_str())),
                _ if value.is_null() => return false,
                (Some(field), Some(release)) if !field.versions.contains(release) => {
                    fit.fail(span, format!("is not in Kubernetes {release}; choose another with --kubernetes-version"));
                }
                _ if is_nested_kind && key == "kind" && value.as_str() != Some(super::types::name_of(schema)) => {
                    fit.fail(span, "is not the kind that the type writes");
                }
                (Some(field), _) => fit.value(value, &Type::built_in(&field.schema, None)),
            }
            true
        });
        // In Rust, any other that is absent is written empty, which is the same to Go.
        let id = schema.definition.as_deref().unwrap_or(OBJECT_META);
        let is_rust = self.is_rust;
        let is_needed = |key: &&str| match is_rust {
            true => rust::needs_time(schema),
            false => !typescript::is_defaulted_built_in(id, key) && *key != "metadata",
        };
        self.require(
            node,
            schema
                .required
                .iter()
                .map(|it| it.as_str())
                .filter(is_needed),
        );
    }

    /// A time, a schema or something else, or any JSON.
    fn wrapper(&mut self, node: &mut Node, schema: &SchemaRef) {
        if let Some((_, ty)) = Type::variant(schema, node) {
            return self.value(node, &ty);
        }
        let is_time = matches!(schema.scalar(), Some(Scalar::Time | Scalar::MicroTime));
        if is_time && node.as_str().is_none_or(|text| time::parse(text).is_err()) {
            return self.fail(node.span, "must be a time, such as 2026-01-31T12:00:00Z");
        }
        self.value(node, &Type::Json);
    }

    fn unknown<'a>(&mut self, span: Span, key: &str, known: impl Iterator<Item = &'a str>) {
        let hint = nearest(key, known).map(|near| format!("; did you mean `{near}`?"));
        self.fail(
            span,
            format!("the type has no such field{}", hint.unwrap_or_default()),
        );
    }

    fn require<'a>(&mut self, node: &Node, keys: impl Iterator<Item = &'a str>) {
        for key in keys.filter(|key| node.get(key).is_none()) {
            self.at(Step::Field(key.into()), |fit| {
                fit.fail(node.span, "the type requires this field")
            });
        }
    }
}
