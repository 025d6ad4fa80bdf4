//! The one schema model, which every reader produces and every consumer walks.

use std::sync::Arc;

use kubemodel_document::{Node, Text, position_of};

use crate::{Pattern, Rule, SchemaRef, VersionRange};

/// What a value may be.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    /// The id of the named definition that this is, such as `io.k8s.api.core.v1.PodSpec`.
    /// A reference with overrides keeps the id of what it refers to.
    pub definition: Option<Arc<str>>,
    /// The JSON type.
    pub ty: Type,
    /// `format`, as written.
    pub format: Option<Text>,
    /// The description of the value.
    pub description: Option<Box<str>>,
    /// Whether null is a value here, rather than a way to say "absent".
    pub nullable: bool,
    /// What the server fills in for an absent value. It has no spans.
    pub default: Option<Node>,
    /// The strings that the server or a controller understands, where no `enum` enforces them.
    pub known_values: Vec<Text>,
    /// The declared fields, sorted by name.
    pub properties: Vec<Property>,
    /// The fields that must be present.
    pub required: Vec<Text>,
    /// What other keys may hold.
    pub additional: Additional,
    /// What the items of a list may be.
    pub items: Option<SchemaRef>,
    /// `x-kubernetes-list-type`, with its keys.
    pub list_type: ListType,
    /// `x-kubernetes-map-type: atomic`.
    pub atomic_map: bool,
    /// `x-kubernetes-preserve-unknown-fields`.
    pub preserve_unknown_fields: bool,
    /// `x-kubernetes-embedded-resource`.
    pub embedded_resource: bool,
    /// Limits on the value beyond its type; most schemas have none.
    pub constraints: Option<Box<Constraints>>,
    /// `x-kubernetes-validations`.
    pub rules: Vec<Rule>,
}

/// The JSON type of a [`Schema`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Type {
    /// No type is declared.
    #[default]
    Any,
    /// A struct or a map.
    Object,
    /// A list.
    Array,
    /// A string.
    String,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// `true` or `false`.
    Boolean,
    /// `x-kubernetes-int-or-string`.
    IntOrString,
}

/// A declared field of an object.
#[derive(Clone, Debug)]
pub struct Property {
    /// Its key.
    pub name: Text,
    /// What it may hold.
    pub schema: SchemaRef,
    /// A description written beside a reference, which is about the field rather than its type.
    pub description: Option<Box<str>>,
    /// The Kubernetes versions that have it; all of them, except in built-in types.
    pub versions: VersionRange,
}

/// `additionalProperties`.
#[derive(Clone, Debug, Default)]
pub enum Additional {
    /// Not stated: other keys are unknown fields, unless those are preserved.
    #[default]
    Unstated,
    /// `false`.
    Forbidden,
    /// `true`.
    Allowed,
    /// A map with values of this schema.
    Values(SchemaRef),
}

/// What makes two items of a list the same item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum ListType {
    /// Nothing: the list is one value.
    #[default]
    Atomic,
    /// Their values.
    Set,
    /// These fields.
    Map(Vec<Text>),
}

/// The value validations of OpenAPI, each under its own name.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "the fields are OpenAPI's keywords")]
pub struct Constraints {
    pub enum_values: Vec<Node>,
    pub minimum: Option<Bound>,
    pub maximum: Option<Bound>,
    pub multiple_of: Option<f64>,
    pub min_length: Option<u64>,
    pub max_length: Option<u64>,
    pub pattern: Option<Pattern>,
    pub min_items: Option<u64>,
    pub max_items: Option<u64>,
    pub unique_items: bool,
    pub min_properties: Option<u64>,
    pub max_properties: Option<u64>,
    pub all_of: Vec<SchemaRef>,
    pub any_of: Vec<SchemaRef>,
    pub one_of: Vec<SchemaRef>,
    pub not: Option<SchemaRef>,
}

/// One end of a range of numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bound {
    /// The number at the end.
    pub limit: f64,
    /// Whether that number is itself out of range.
    pub exclusive: bool,
}

/// The built-in definitions that Go decodes by hand, so that their JSON type does not describe them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// `resource.Quantity`: a string or any number.
    Quantity,
    /// `intstr.IntOrString`, whose integer has 32 bits.
    IntOrString,
    /// `meta.Time`: RFC 3339.
    Time,
    /// `meta.MicroTime`: RFC 3339 with exactly six decimals.
    MicroTime,
}

impl Type {
    /// The types that the keyword `type` can name.
    pub(crate) const NAMED: [(&str, Self); 6] = [
        ("string", Self::String),
        ("object", Self::Object),
        ("array", Self::Array),
        ("integer", Self::Integer),
        ("boolean", Self::Boolean),
        ("number", Self::Number),
    ];

    /// The value of the keyword `type`, if it has one for this type.
    pub fn name(self) -> Option<&'static str> {
        let named = Self::NAMED.iter().find(|(_, ty)| *ty == self);
        named.map(|&(name, _)| name)
    }
}

impl Constraints {
    /// `allOf`, `anyOf` and `oneOf`, each with its keyword.
    pub fn branch_lists(&self) -> [(&'static str, &[SchemaRef]); 3] {
        [
            ("allOf", &self.all_of),
            ("anyOf", &self.any_of),
            ("oneOf", &self.one_of),
        ]
    }
}

impl Schema {
    /// A schema that says nothing but its type.
    pub fn of(ty: Type) -> Self {
        Self {
            ty,
            ..Self::default()
        }
    }

    /// A schema that takes any value, and keeps all of it.
    pub fn any() -> Self {
        Self {
            preserve_unknown_fields: true,
            ..Self::default()
        }
    }

    /// A copy in which `change` has replaced the schemas of fields, items and map values.
    pub fn map_children(&self, mut change: impl FnMut(&SchemaRef) -> SchemaRef) -> Self {
        let mut copy = self.clone();
        let values = match &mut copy.additional {
            Additional::Values(values) => Some(values),
            _ => None,
        };
        let fields = copy.properties.iter_mut().map(|field| &mut field.schema);
        for child in fields.chain(&mut copy.items).chain(values) {
            *child = change(child);
        }
        copy
    }

    /// Drops the fields for which `keep` returns false, and any requirement for them.
    pub fn retain_fields(&mut self, keep: impl Fn(&Property) -> bool) {
        for dropped in self.properties.extract_if(.., |field| !keep(field)) {
            self.required.retain(|name| *name != dropped.name);
        }
    }

    /// The declared field `name`, in any Kubernetes version.
    pub fn property(&self, name: &str) -> Option<&Property> {
        // A scan mostly compares lengths, which is faster than a binary search's branches.
        const SCANNED: usize = 64;
        if self.properties.len() <= SCANNED {
            let index = position_of(&self.properties, name, |field| &field.name);
            return self.properties.get(index?);
        }
        let found = (self.properties).binary_search_by(|field| field.name.as_str().cmp(name));
        found.ok().map(|index| &self.properties[index])
    }

    /// What the values of a map may be.
    #[inline]
    pub fn values(&self) -> Option<&Schema> {
        match &self.additional {
            Additional::Values(schema) => Some(schema),
            _ => None,
        }
    }

    /// What `key` may hold, as a declared field or as a key of a map.
    #[inline]
    pub fn child(&self, key: &str) -> Option<&Schema> {
        let declared = self.property(key).map(|property| &*property.schema);
        declared.or_else(|| self.values())
    }

    /// Whether the field `name` must be present.
    pub fn requires(&self, name: &str) -> bool {
        self.required.iter().any(|required| required == name)
    }

    /// The values of `enum`; none if there is no such list.
    #[inline]
    pub fn enum_values(&self) -> &[Node] {
        self.constraints.as_ref().map_or(&[], |c| &c.enum_values)
    }

    /// Which built-in [`Scalar`] this is, if any.
    #[inline]
    pub fn scalar(&self) -> Option<Scalar> {
        let id = (self.definition.as_deref()).filter(|_| self.properties.is_empty())?;
        match id.strip_prefix("io.k8s.apimachinery.pkg.")? {
            "api.resource.Quantity" => Some(Scalar::Quantity),
            "util.intstr.IntOrString" => Some(Scalar::IntOrString),
            "apis.meta.v1.Time" => Some(Scalar::Time),
            "apis.meta.v1.MicroTime" => Some(Scalar::MicroTime),
            _ => None,
        }
    }
}

impl Property {
    /// A field that every Kubernetes version has, described by its schema.
    pub fn new(name: impl Into<Text>, schema: impl Into<SchemaRef>) -> Self {
        Self {
            name: name.into(),
            schema: schema.into(),
            description: None,
            versions: VersionRange::ALL,
        }
    }

    /// The description of the field, or else of its type.
    pub fn description(&self) -> Option<&str> {
        self.description
            .as_deref()
            .or_else(|| self.schema.description.as_deref())
    }
}
