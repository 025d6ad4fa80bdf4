//! The type of each value, whether it is generated or built in.

use std::collections::HashMap;

use kubemodel_document::Text;
use kubemodel_schema::{self as schema, Additional, KubernetesVersion, Scalar, SchemaRef, builtin};

use crate::plan::{Field, OBJECT_META, PlaceId, Plan, Shape, Ty};

/// One output's models.
pub(super) struct Generated {
    pub plan: Plan,
    /// In Rust, the path of each place's type; in TypeScript, the module of each kind.
    pub paths: HashMap<PlaceId, String>,
    /// The feature or the npm package that has them.
    pub need: Option<String>,
}

/// The type of a whole object.
pub(super) struct Root<'a> {
    pub ty: Type<'a>,
    /// Where it is from, unless it is built in.
    pub generated: Option<&'a Generated>,
    pub release: KubernetesVersion,
}

#[derive(Clone)]
pub(super) enum Type<'a> {
    Json,
    Bool,
    Int32,
    Int64,
    Number,
    String,
    /// Base64 in a manifest.
    Bytes,
    DateTime,
    /// With whether its integer has only 32 bits.
    IntOrString(bool),
    Quantity,
    List(Box<Self>),
    Map(Box<Self>),
    Nullable(Box<Self>),
    Enum(Named<'a>, &'a [Text]),
    Struct(Named<'a>, &'a [Field]),
    /// With the release whose fields a CRD's copy of it has.
    BuiltIn(SchemaRef, Option<KubernetesVersion>),
}

/// A generated struct or enum.
#[derive(Clone, Copy)]
pub(super) struct Named<'a> {
    pub generated: &'a Generated,
    /// The place that it is used at, which may share another's type.
    pub id: PlaceId,
}

impl Generated {
    pub fn place(&self, id: PlaceId) -> Type<'_> {
        let named = Named {
            generated: self,
            id,
        };
        let mut owner = id;
        loop {
            return match &self.plan[owner].shape {
                Shape::Alias(Ty::Place(next)) => {
                    owner = *next;
                    continue;
                }
                Shape::Alias(ty) => self.ty(ty),
                Shape::Enum(values) => Type::Enum(named, values),
                Shape::Struct(fields) => Type::Struct(named, fields),
            };
        }
    }

    fn ty(&self, ty: &Ty) -> Type<'_> {
        match ty {
            Ty::Any => Type::Json,
            Ty::Bool => Type::Bool,
            Ty::Int32 => Type::Int32,
            Ty::Int64 => Type::Int64,
            Ty::Number => Type::Number,
            Ty::String => Type::String,
            Ty::DateTime => Type::DateTime,
            Ty::IntOrString => Type::IntOrString(false),
            Ty::Quantity => Type::Quantity,
            Ty::List(item) => Type::List(self.ty(item).into()),
            Ty::Map(value) => Type::Map(self.ty(value).into()),
            Ty::Nullable(inner) => Type::Nullable(self.ty(inner).into()),
            Ty::Place(id) => self.place(*id),
            Ty::BuiltIn(it) => Type::definition(&it.id, it.since),
        }
    }
}

impl<'a> Named<'a> {
    pub fn is_kind(self) -> bool {
        self.generated.plan[self.id].kind.is_some()
    }

    pub fn schema(self) -> &'a SchemaRef {
        &self.generated.plan[self.id].schema
    }

    pub fn type_of(self, field: &Field) -> Type<'a> {
        match self.is_kind() && field.property.name == "metadata" {
            true => Type::definition(OBJECT_META, None),
            false => self.generated.ty(&field.ty),
        }
    }

    /// Whether the server keeps `key`, although the schema does not declare it.
    pub fn keeps(self, key: &str) -> bool {
        let schema = self.schema();
        schema.preserve_unknown_fields
            || matches!(
                schema.additional,
                Additional::Allowed | Additional::Values(_)
            )
            || schema.embedded_resource && matches!(key, "apiVersion" | "kind" | "metadata")
    }
}

impl Type<'_> {
    fn definition(id: &str, since: Option<KubernetesVersion>) -> Self {
        builtin::definition(id).map_or(Self::Json, |schema| Self::BuiltIn(schema, since))
    }

    /// The type of a schema of the built-in table.
    pub fn built_in(schema: &SchemaRef, since: Option<KubernetesVersion>) -> Self {
        let format = schema.format.as_deref();
        match (
            schema.scalar(),
            schema.ty,
            &schema.items,
            &schema.additional,
        ) {
            (Some(Scalar::Quantity), ..) => Self::Quantity,
            (Some(Scalar::IntOrString), ..) => Self::IntOrString(true),
            _ if schema.definition.is_some() => Self::BuiltIn(schema.clone(), since),
            (_, _, Some(items), _) => Self::List(Self::built_in(items, since).into()),
            (.., Additional::Values(values)) => Self::Map(Self::built_in(values, since).into()),
            (_, schema::Type::Boolean, ..) => Self::Bool,
            (_, schema::Type::Integer, ..) if format == Some("int32") => Self::Int32,
            (_, schema::Type::Integer, ..) => Self::Int64,
            (_, schema::Type::Number, ..) => Self::Number,
            (_, schema::Type::String, ..) if format == Some("byte") => Self::Bytes,
            (_, schema::Type::String, ..) => Self::String,
            _ => Self::Json,
        }
    }

    /// For a type of a CRD's schema that is a schema or something else: the variant that `node` is.
    pub fn variant(
        schema: &SchemaRef,
        node: &kubemodel_document::Node,
    ) -> Option<(&'static str, Self)> {
        let [first, second] = &schema.constraints.as_ref()?.any_of[..] else {
            return None;
        };
        let (name, branch) = match second.items.as_ref().map(|it| it.ty) {
            _ if node.as_map().is_some() => ("Schema", first),
            Some(schema::Type::String) => ("Strings", second),
            Some(_) => ("Schemas", second),
            None => ("Bool", second),
        };
        Some((name, Self::built_in(branch, None)))
    }
}

/// The last part of a built-in definition's id.
pub(super) fn name_of(schema: &SchemaRef) -> &str {
    let id = schema.definition.as_deref().unwrap_or_default();
    id.rsplit('.').next().unwrap_or(id)
}

/// Whether a built-in type writes its own `apiVersion` and `kind`.
pub(super) fn is_kind(schema: &SchemaRef) -> bool {
    crate::typescript::is_built_in_kind(schema.definition.as_deref().unwrap_or_default())
}
