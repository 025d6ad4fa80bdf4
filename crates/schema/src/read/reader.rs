//! One schema node to a [`Schema`], in the dialect of its document.

use kubemodel_document::Node;

use super::references::References;
use super::{Setting, compose, json_schema, keywords};
use crate::{Additional, Fault, Property, Schema, SchemaRef, Type, builtin, compact};

/// Deeper than any schema in use, and shallow enough for every walk to fit on a thread's stack.
const MAX_DEPTH: usize = 128;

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
    depth: usize,
    /// Inside a branch, a schema adds conditions to a value that is declared elsewhere.
    in_branch: bool,
    /// The OpenAPI of a built-in type gives Go's zero values as defaults. The server applies none.
    skip_defaults: bool,
}

impl<'a> Reader<'a> {
    pub fn new(root: &'a Node, dialect: Dialect) -> Self {
        Self {
            dialect,
            references: References::new(root),
            depth: 0,
            in_branch: false,
            skip_defaults: false,
        }
    }

    /// Reads `node`, a part of the document, and all that it refers to.
    pub fn read(&mut self, node: &'a Node) -> Result<SchemaRef, Fault> {
        let schema = self.schema(node)?;
        self.read_targets()?;
        Ok(schema)
    }

    /// Reads the definition `id`, and all that it refers to.
    pub fn read_definition(&mut self, id: &str, node: &'a Node) -> Result<SchemaRef, Fault> {
        let schema = self.references.schema_of(node, Some(id.into()))?;
        self.read_targets()?;
        Ok(schema)
    }

    fn read_targets(&mut self) -> Result<(), Fault> {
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
            target.fill(schema);
        }
        self.skip_defaults = false;
        Ok(())
    }

    pub(super) fn branch(&mut self, node: &'a Node) -> Result<SchemaRef, Fault> {
        let outer = std::mem::replace(&mut self.in_branch, true);
        let schema = self.schema(node);
        self.in_branch = outer;
        schema
    }

    pub(super) fn schema(&mut self, node: &'a Node) -> Result<SchemaRef, Fault> {
        if let Some(allowed) = node.as_bool().filter(|_| self.composes()) {
            return Ok(json_schema::boolean(allowed).into());
        }
        if node.as_map().is_none() && !node.is_null() {
            let found = node.kind_name();
            return Err(Fault::at(
                node,
                format!("a schema must be a map, not {found}"),
            ));
        }
        if self.depth == MAX_DEPTH {
            return Err(Fault::at(
                node,
                format!("the schema is nested more than {MAX_DEPTH} deep"),
            ));
        }
        self.depth += 1;
        let schema = self.map(node);
        self.depth -= 1;
        schema
    }

    fn map(&mut self, node: &'a Node) -> Result<SchemaRef, Fault> {
        let Some(reference) = self.reference_in(node) else {
            let mut schema = self.keywords(node, "")?;
            if !self.composes() {
                return Ok(schema.into());
            }
            if !self.in_branch {
                json_schema::infer(&mut schema, self.dialect == Dialect::JsonSchema);
            }
            return Ok(compose::flatten_all_of(schema));
        };
        if self.dialect == Dialect::Crd {
            return Err(
                reference.fault("is not allowed in a CRD: write the schema out in its place")
            );
        }
        let target = self.references.follow(reference, self.composes())?;
        let wrapper = if node.get("$ref").is_some() {
            ""
        } else {
            "allOf"
        };
        Ok(compose::refine(target, self.keywords(node, wrapper)?))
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

    fn keywords(&mut self, node: &'a Node, except: &str) -> Result<Schema, Fault> {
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

    fn set_type(&self, schema: &mut Schema, keyword: Setting<'_>) -> Result<(), Fault> {
        if self.composes() {
            return json_schema::set_types(schema, keyword);
        }
        if let Some(name) = keyword.text()? {
            schema.ty = named_type(name, keyword)?;
        }
        Ok(())
    }

    fn properties(&mut self, keyword: Setting<'a>) -> Result<Vec<Property>, Fault> {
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

    fn items(&mut self, keyword: Setting<'a>) -> Result<Option<SchemaRef>, Fault> {
        match keyword.node() {
            None => Ok(None),
            Some(node) if node.as_list().is_none() => self.schema(node).map(Some),
            Some(_) => Err(keyword.fault("must be one schema for all items, not a list")),
        }
    }

    fn additional(&mut self, keyword: Setting<'a>) -> Result<Additional, Fault> {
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

pub(super) fn named_type(name: &str, keyword: Setting<'_>) -> Result<Type, Fault> {
    let known = Type::NAMED.iter().find(|(known, _)| *known == name);
    known.map(|&(_, ty)| ty).ok_or_else(|| {
        keyword.fault(format!(
            "must be object, array, string, integer, number or boolean, not {name:?}"
        ))
    })
}
