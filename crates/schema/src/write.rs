//! A schema back to OpenAPI's keywords.

use kubemodel_document::{Entry, Map, Node, Text, Value};

use crate::{Additional, Bound, Constraints, ListType, Property, Rule, Schema, Type};

/// How to write a schema that is inside another.
type WriteChild<'w, 'a> = &'w mut dyn FnMut(&'a Schema) -> Node;

/// How many schemas an [outline](Schema::outline) spells out.
const OUTLINED_SCHEMAS: usize = 100;

impl Schema {
    /// The keywords of this schema as a CRD spells them, except for its description.
    pub fn to_keywords<'a>(&'a self, child: WriteChild<'_, 'a>) -> Map {
        let mut out = Keywords::default();
        out.set("type", self.ty.name());
        out.set("format", self.format.as_deref());
        out.flag("nullable", self.nullable);
        out.set("default", self.default.clone());
        out.list("required", names(&self.required));
        if !self.properties.is_empty() {
            let field = |p: &'a Property| Entry::new(p.name.clone(), child(&p.schema));
            out.0.insert(
                "properties",
                Map::from_unique(self.properties.iter().map(field).collect()),
            );
        }
        match &self.additional {
            Additional::Unstated => {}
            Additional::Forbidden => out.0.insert("additionalProperties", false),
            Additional::Allowed => out.0.insert("additionalProperties", true),
            Additional::Values(values) => out.0.insert("additionalProperties", child(values)),
        }
        out.set("items", self.items.as_deref().map(&mut *child));
        if let Some(constraints) = &self.constraints {
            out.constraints(constraints, child);
        }
        out.extensions(self);
        out.0
    }

    /// The whole of a schema that does not contain itself, except for descriptions.
    pub fn to_node(&self) -> Node {
        self.to_keywords(&mut Self::to_node).into()
    }

    /// The keywords for a person to read: a named definition is its name, and a very large schema
    /// ends in `…`.
    pub fn outline(&self) -> Node {
        let mut remaining = OUTLINED_SCHEMAS;
        self.outline_within(&mut remaining)
    }

    fn outline_within(&self, remaining: &mut usize) -> Node {
        if self.definition.is_some() {
            return self.unqualified_type_name().into();
        }
        if *remaining == 0 {
            return "…".into();
        }
        *remaining -= 1;
        self.to_keywords(&mut |child| child.outline_within(remaining))
            .into()
    }
}

/// A map that leaves out what is absent, false or empty.
#[derive(Default)]
pub(crate) struct Keywords(pub Map);

impl Keywords {
    pub fn set(&mut self, key: &str, value: Option<impl Into<Node>>) {
        if let Some(value) = value {
            self.0.insert(key, value);
        }
    }

    pub fn flag(&mut self, key: &str, value: bool) {
        self.set(key, value.then_some(true));
    }

    pub fn list(&mut self, key: &str, items: Vec<Node>) {
        self.set(key, Some(items).filter(|items| !items.is_empty()));
    }

    fn count(&mut self, key: &str, count: Option<u64>) {
        self.set(
            key,
            count.map(|count| i64::try_from(count).unwrap_or(i64::MAX)),
        );
    }

    fn bound(&mut self, key: &str, exclusive_key: &str, bound: Option<Bound>) {
        self.set(key, bound.map(|bound| Value::from(bound.limit)));
        self.flag(exclusive_key, bound.is_some_and(|bound| bound.exclusive));
    }

    fn constraints<'a>(&mut self, limits: &'a Constraints, child: WriteChild<'_, 'a>) {
        self.list("enum", limits.enum_values.clone());
        self.bound("minimum", "exclusiveMinimum", limits.minimum);
        self.bound("maximum", "exclusiveMaximum", limits.maximum);
        self.set("multipleOf", limits.multiple_of.map(Value::from));
        self.count("minLength", limits.min_length);
        self.count("maxLength", limits.max_length);
        self.set("pattern", limits.pattern.as_ref().map(|it| it.source()));
        self.count("minItems", limits.min_items);
        self.count("maxItems", limits.max_items);
        self.flag("uniqueItems", limits.unique_items);
        self.count("minProperties", limits.min_properties);
        self.count("maxProperties", limits.max_properties);
        for (key, branches) in limits.branch_lists() {
            self.list(key, branches.iter().map(|branch| child(branch)).collect());
        }
        self.set("not", limits.not.as_deref().map(child));
    }

    fn extensions(&mut self, schema: &Schema) {
        self.flag("x-kubernetes-int-or-string", schema.ty == Type::IntOrString);
        self.flag(
            "x-kubernetes-preserve-unknown-fields",
            schema.preserve_unknown_fields,
        );
        self.flag("x-kubernetes-embedded-resource", schema.embedded_resource);
        self.set(
            "x-kubernetes-map-type",
            schema.atomic_map.then_some("atomic"),
        );
        match &schema.list_type {
            ListType::Atomic => {}
            ListType::Set => self.0.insert("x-kubernetes-list-type", "set"),
            ListType::Map(keys) => {
                self.0.insert("x-kubernetes-list-type", "map");
                self.0.insert("x-kubernetes-list-map-keys", names(keys));
            }
        }
        self.list(
            "x-kubernetes-validations",
            schema.rules.iter().map(rule).collect(),
        );
    }
}

pub(crate) fn names(names: &[Text]) -> Vec<Node> {
    names.iter().map(|name| name.as_str().into()).collect()
}

fn rule(rule: &Rule) -> Node {
    let mut out = Keywords::default();
    out.0.insert("rule", rule.rule.as_str());
    out.set("message", rule.message.as_deref());
    out.set("messageExpression", rule.message_expression.as_deref());
    out.set("reason", rule.reason.as_deref());
    out.set("fieldPath", rule.field_path.as_deref());
    out.flag("optionalOldSelf", rule.optional_old_self);
    out.0.into()
}
