//! One schema node to a [`Schema`], in the dialect of its document.

use std::sync::LazyLock;

use kubemodel_document::Node;

use super::budget::CopyBudget;
use super::references::References;
use super::{Setting, compose, json_schema, keywords};
use crate::limits::MAX_DEPTH;
use crate::{Additional, NodeError, Property, Schema, SchemaRef, Type, builtin, compact};

/// The ways in which documents differ in what a schema means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// A CRD's schema: taken as written, without references.
    Crd,
    /// Our compact form: taken as written, with references.
    Compact,
    /// OpenAPI v2 or v3: `allOf` composes types.
    OpenApi,
    /// As OpenAPI, but an object is open unless it says otherwise.
    JsonSchema,
}

/// Reads the schemas of one document.
pub(crate) struct Reader<'a> {
    dialect: Dialect,
    references: References<'a>,
    budget: CopyBudget,
    /// The schemas that are made from others, which can be built once all targets are read.
    unbuilt: Vec<(&'a Node, SchemaRef)>,
    depth: usize,
    /// Inside a branch, a schema adds conditions to a value that is declared elsewhere.
    in_branch: bool,
    /// The OpenAPI of a built-in type gives Go's zero values as defaults. The server applies none.
    skip_defaults: bool,
}

impl<'a> Reader<'a> {
    pub fn new(root: &'a Node, dialect: Dialect) -> Self {
        let budget = CopyBudget::default();
        Self {
            dialect,
            references: References::new(root, budget.clone()),
            budget,
            unbuilt: Vec::new(),
            depth: 0,
            in_branch: false,
            skip_defaults: false,
        }
    }

    /// Reads `node`, a part of the document, and all that it refers to.
    pub fn read(&mut self, node: &'a Node) -> Result<SchemaRef, NodeError> {
        let schema = self.schema(node)?;
        self.read_targets()?;
        self.build()?;
        Ok(schema)
    }

    /// Reads the definition `id`, and all that it refers to.
    pub fn read_definition(&mut self, id: &str, node: &'a Node) -> Result<SchemaRef, NodeError> {
        let schema = self.references.schema_of(node, Some(id.into()))?;
        self.read_targets()?;
        self.build()?;
        Ok(schema)
    }

    fn read_targets(&mut self) -> Result<(), NodeError> {
        while let Some(target) = self.references.next_unread() {
            let id = target.id.as_deref().unwrap_or_default();
            self.skip_defaults = self.dialect == Dialect::OpenApi && builtin::owns(id);
            let mut schema = self.schema(target.node)?;
            if let Some(special) = builtin::special(id) {
                let description = Setting::of(target.node, "description").text()?;
                let description = description.map(Box::from);
                schema = SchemaRef::from(Schema {
                    description,
                    ..special
                });
            }
            self.unbuilt.push((target.node, target.fill(schema)));
        }
        self.skip_defaults = false;
        Ok(())
    }

    /// Builds the lazy schemas now, so that copying too much is an error of reading.
    fn build(&mut self) -> Result<(), NodeError> {
        for (node, schema) in self.unbuilt.drain(..) {
            let _built: &Schema = &schema;
            self.budget.check(node)?;
        }
        Ok(())
    }

    pub(super) fn branch(&mut self, node: &'a Node) -> Result<SchemaRef, NodeError> {
        let outer = std::mem::replace(&mut self.in_branch, true);
        let schema = self.schema(node);
        self.in_branch = outer;
        schema
    }

    pub(super) fn schema(&mut self, node: &'a Node) -> Result<SchemaRef, NodeError> {
        if let Some(allowed) = node.as_bool().filter(|_| self.composes()) {
            return Ok(json_schema::boolean(allowed).into());
        }
        if node.as_map().is_none() && !node.is_null() {
            let found = node.kind_name();
            return Err(NodeError::at(
                node,
                format!("a schema must be a map, not {found}"),
            ));
        }
        if self.depth == MAX_DEPTH {
            return Err(NodeError::at(
                node,
                format!("the schema is nested deeper than the limit of {MAX_DEPTH} levels"),
            ));
        }
        if self.dialect == Dialect::Crd
            && let Some(shared) = bare_scalar(node)
        {
            return Ok(shared);
        }
        self.depth += 1;
        let schema = self.schema_from_map(node);
        self.depth -= 1;
        schema
    }

    fn schema_from_map(&mut self, node: &'a Node) -> Result<SchemaRef, NodeError> {
        let Some(reference) = self.reference_in(node) else {
            let mut schema = self.keywords(node, "")?;
            if !self.composes() {
                return Ok(schema.into());
            }
            if !self.in_branch {
                json_schema::infer(&mut schema, self.dialect == Dialect::JsonSchema);
            }
            if !compose::has_all_of(&schema) {
                return Ok(schema.into());
            }
            let flattened = compose::flatten_all_of(schema, self.budget.clone());
            self.unbuilt.push((node, flattened.clone()));
            return Ok(flattened);
        };
        if self.dialect == Dialect::Crd {
            return Err(reference.error("is not allowed in a CRD: write the schema inline instead"));
        }
        let target = self.references.follow(reference, self.composes())?;
        let wrapper = if node.get("$ref").is_some() {
            ""
        } else {
            "allOf"
        };
        let refined = compose::refine(target, self.keywords(node, wrapper)?, self.budget.clone());
        self.unbuilt.push((node, refined.clone()));
        Ok(refined)
    }

    /// The `$ref` that `node` is, bare or in the `allOf` that lets OpenAPI v3 say more beside it.
    fn reference_in(&self, node: &'a Node) -> Option<Setting<'a>> {
        let holder = match node.get("allOf").map(Node::items) {
            Some([only]) if self.composes() && node.get("$ref").is_none() => {
                Some(only).filter(|only| only.entries().len() == 1)?
            }
            _ => node,
        };
        Some(Setting::of(holder, "$ref")).filter(|reference| reference.node().is_some())
    }

    fn keywords(&mut self, node: &'a Node, except: &str) -> Result<Schema, NodeError> {
        let mut schema = Schema::default();
        // First, because `x-kubernetes-int-or-string` overrules it.
        self.set_type(&mut schema, Setting::of(node, "type"))?;
        let nullable_type = schema.nullable;
        for keyword in node.entries().iter().map(Setting::from) {
            match keyword.key {
                key if key == except || key == "type" => {}
                "default" if self.skip_defaults => {}
                "properties" => schema.properties = self.properties(keyword)?,
                "items" => schema.items = self.items(keyword)?,
                "additionalProperties" => schema.additional = self.additional(keyword)?,
                compact::ID => schema.definition = keyword.text()?.map(Into::into),
                _ => {
                    keywords::apply(&mut schema, node, keyword, &mut |node| self.branch(node))?;
                }
            }
        }
        schema.nullable |= nullable_type;
        if self.composes() {
            json_schema::translate(&mut schema, node, self)?;
        }
        Ok(schema)
    }

    fn set_type(&self, schema: &mut Schema, keyword: Setting<'_>) -> Result<(), NodeError> {
        if self.composes() {
            return json_schema::set_types(schema, keyword);
        }
        if let Some(name) = keyword.text()? {
            schema.ty = named_type(name, keyword)?;
        }
        Ok(())
    }

    fn properties(&mut self, keyword: Setting<'a>) -> Result<Vec<Property>, NodeError> {
        let entries = keyword.entries()?;
        let mut properties = Vec::with_capacity(entries.len());
        for entry in entries {
            let mut property = Property::new(entry.key.clone(), self.schema(&entry.value)?);
            if self.reference_in(&entry.value).is_some() {
                property.description = entry.value.str_at(&["description"]).map(Box::from);
            }
            properties.push(property);
        }
        properties.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(properties)
    }

    fn items(&mut self, keyword: Setting<'a>) -> Result<Option<SchemaRef>, NodeError> {
        match keyword.node() {
            None => Ok(None),
            Some(node) if node.as_list().is_none() => self.schema(node).map(Some),
            Some(_) => Err(keyword.error("must be one schema for all items, not a list")),
        }
    }

    fn additional(&mut self, keyword: Setting<'a>) -> Result<Additional, NodeError> {
        let Some(node) = keyword.node() else {
            return Ok(Additional::Unstated);
        };
        Ok(match node.as_bool() {
            Some(true) => Additional::Allowed,
            Some(false) => Additional::Forbidden,
            None => Additional::Values(self.schema(node)?),
        })
    }

    fn composes(&self) -> bool {
        matches!(self.dialect, Dialect::OpenApi | Dialect::JsonSchema)
    }
}

/// A schema that is only a scalar's `type`. Half of a CRD's are, once descriptions are dropped.
fn bare_scalar(node: &Node) -> Option<SchemaRef> {
    static SHARED: LazyLock<[SchemaRef; 3]> = LazyLock::new(|| {
        [Type::String, Type::Integer, Type::Boolean].map(|it| Schema::of(it).into())
    });
    let name = node
        .str_at(&["type"])
        .filter(|_| node.entries().len() == 1)?;
    SHARED.iter().find(|it| it.ty.name() == Some(name)).cloned()
}

pub(super) fn named_type(name: &str, keyword: Setting<'_>) -> Result<Type, NodeError> {
    let known = Type::NAMED.iter().find(|(known, _)| *known == name);
    known.map(|&(_, ty)| ty).ok_or_else(|| {
        keyword.error(format!(
            "must be object, array, string, integer, number or boolean, not {name:?}"
        ))
    })
}
