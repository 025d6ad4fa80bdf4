//! The short names of types in the built-in table and the bundled models: `list<core.v1.EnvVar>`.

use crate::limits::MAX_DEPTH;
use crate::{Additional, Schema, SchemaRef, Type, builtin};

const PRIMITIVES: [(&str, Type, Option<&str>); 11] = [
    ("string", Type::String, None),
    ("boolean", Type::Boolean, None),
    ("int32", Type::Integer, Some("int32")),
    ("int64", Type::Integer, Some("int64")),
    ("integer", Type::Integer, None),
    ("double", Type::Number, Some("double")),
    ("number", Type::Number, None),
    ("bytes", Type::String, Some("byte")),
    ("date-time", Type::String, Some("date-time")),
    ("int-or-string", Type::IntOrString, None),
    ("object", Type::Object, None),
];

/// The schema that `name` stands for; `definition` looks up the names that are not primitive.
pub(crate) fn parse<E>(
    name: &str,
    definition: &mut dyn FnMut(&str) -> Result<SchemaRef, E>,
) -> Result<SchemaRef, E> {
    let inside = |opening| name.strip_prefix(opening)?.strip_suffix('>');
    let schema = if let Some(item) = inside("list<") {
        Schema {
            items: Some(parse(item, definition)?),
            ..Schema::of(Type::Array)
        }
    } else if let Some(value) = inside("map<") {
        let additional = Additional::Values(parse(value, definition)?);
        Schema {
            additional,
            ..Schema::of(Type::Object)
        }
    } else if let Some(&(_, ty, format)) = PRIMITIVES.iter().find(|(known, ..)| *known == name) {
        Schema {
            format: format.map(Into::into),
            ..Schema::of(ty)
        }
    } else if name == "any" {
        Schema::any()
    } else {
        return definition(name);
    };
    Ok(schema.into())
}

impl Schema {
    /// The short name of this schema's type, such as `int32` or `map<Quantity>`.
    pub fn type_name(&self) -> String {
        self.type_name_within(MAX_DEPTH)
    }

    /// The [type name](Self::type_name) without a definition's package: `list<Container>`.
    pub fn unqualified_type_name(&self) -> String {
        let name = self.type_name();
        let (wrappers, inner) = name.split_at(name.rfind('<').map_or(0, |at| at + 1));
        format!("{wrappers}{}", inner.rsplit('.').next().unwrap_or(inner))
    }

    /// Through `allOf`, a list without a name can be a list of itself.
    fn type_name_within(&self, depth: usize) -> String {
        if let Some(id) = &self.definition {
            return builtin::short_id(id).to_owned();
        }
        let Some(depth) = depth.checked_sub(1) else {
            return "any".to_owned();
        };
        if let Some(items) = &self.items {
            return format!("list<{}>", items.type_name_within(depth));
        }
        if let Some(values) = self.values().filter(|_| self.properties.is_empty()) {
            return format!("map<{}>", values.type_name_within(depth));
        }
        let named = |format| {
            PRIMITIVES
                .iter()
                .find(|it| (it.1, it.2) == (self.ty, format))
        };
        match named(self.format.as_deref()).or_else(|| named(None)) {
            Some(&(name, ..)) => name.to_owned(),
            None if self.ty == Type::Array => "list<any>".to_owned(),
            None => "any".to_owned(),
        }
    }
}
