//! The JSON that generated code embeds.
//!
//! Every later release must read what an earlier one wrote, so it is plain OpenAPI, as a CRD spells
//! it: no descriptions, and what occurs twice stands once under `definitions`.

use std::collections::HashMap;
use std::ptr;

use kubemodel_document::{Entry, Map, Node, Value};

use crate::read::{Dialect, Reader, Setting, read_one};
use crate::write::{Keywords, names};
use crate::{Kind, Provenance, Schema, SchemaError, SchemaRef, Scope};

/// The keyword that holds [`Schema::definition`].
pub(crate) const ID: &str = "x-kubemodel-id";
/// The keyword that holds the rest of a [`Kind`].
const KIND: &str = "x-kubemodel-kind";
const FILE: &str = "embedded schema";
/// A reference costs about this many bytes, so a shorter schema is repeated.
const WORTH_SHARING: usize = 48;

/// Writes `schema` and all that it contains.
pub fn write(schema: &Schema) -> String {
    Node::from(Shapes::document(schema)).to_string()
}

/// Reads what [`write()`] or [`write_kind`] wrote.
pub fn read(json: &str) -> Result<SchemaRef, SchemaError> {
    read_one(FILE, json.as_bytes(), |root| {
        Reader::new(root, Dialect::Compact).read(root)
    })
}

/// Writes a kind's schema, with its names, scope and subresources.
pub fn write_kind(kind: &Kind) -> String {
    let mut about = Keywords::default();
    about.0.insert("apiVersion", kind.api_version());
    about.0.insert("kind", kind.name.as_str());
    about.0.insert("plural", kind.plural.as_str());
    about.list("shortNames", names(&kind.short_names));
    about.set("scope", (kind.scope == Scope::Cluster).then_some("Cluster"));
    about.set("served", (!kind.served).then_some(false));
    about.set("deprecationWarning", kind.deprecation.as_deref());
    about.flag("builtIn", kind.provenance == Provenance::BuiltIn);
    about.0.insert("subresources", subresources(kind));
    let mut document = Shapes::document(&kind.schema);
    document.insert(KIND, about.0);
    Node::from(document).to_string()
}

/// Reads what [`write_kind`] wrote.
pub fn read_kind(json: &str) -> Result<Kind, SchemaError> {
    read_one(FILE, json.as_bytes(), |root| {
        let about = Setting::of(root, KIND).required()?;
        let schema = Reader::new(root, Dialect::Compact).read(root)?;
        let api_version = about.get("apiVersion")?.required_text()?;
        let mut kind = Kind::new(api_version, about.get("kind")?.required_text()?, schema);
        kind.set_names(about, about)?;
        kind.set_serving(about)?;
        if about.get("builtIn")?.flag()? {
            kind.provenance = Provenance::BuiltIn;
        }
        Ok(kind)
    })
}

fn subresources(kind: &Kind) -> Map {
    let mut out = Keywords::default();
    out.set("status", kind.status_subresource.then(Map::default));
    if let Some(paths) = &kind.scale {
        let mut scale = Keywords::default();
        scale
            .0
            .insert("specReplicasPath", paths.spec_replicas.as_str());
        scale
            .0
            .insert("statusReplicasPath", paths.status_replicas.as_str());
        scale.set("labelSelectorPath", paths.label_selector.as_deref());
        out.0.insert("scale", scale.0);
    }
    out.0
}

/// The distinct schemas within one schema, and how often each is used.
#[derive(Default)]
struct Shapes {
    shapes: Vec<Shape>,
    by_address: HashMap<*const Schema, usize>,
    /// By their keywords, with the index of its shape in place of each child.
    by_text: HashMap<String, usize>,
    definitions: Vec<Entry>,
}

#[derive(Default)]
struct Shape {
    uses: usize,
    revisited: bool,
    /// Whether it is so short, and so flat, that a reference would save nothing.
    small: bool,
    /// Its place among the definitions, once it has one.
    key: Option<usize>,
}

impl Shapes {
    fn document(schema: &Schema) -> Map {
        let mut shapes = Self::default();
        let root = shapes.intern(schema);
        shapes.shapes[root].uses += 1;
        let written = shapes.write(schema);
        let mut document = written.as_map().cloned().unwrap_or_default();
        if !shapes.definitions.is_empty() {
            document.insert("definitions", Map::from_unique(shapes.definitions));
        }
        document
    }

    fn intern(&mut self, schema: &Schema) -> usize {
        if let Some(&known) = self.by_address.get(&ptr::from_ref(schema)) {
            self.shapes[known].revisited = true;
            return known;
        }
        let fresh = self.shapes.len();
        self.shapes.push(Shape::default());
        self.by_address.insert(schema, fresh);
        let mut children = Vec::new();
        let keywords = keywords(schema, &mut |child| {
            let index = self.intern(child);
            children.push(index);
            Value::Int(index as i64).into()
        });
        let text = keywords.to_string();
        self.shapes[fresh].small = children.is_empty() && text.len() < WORTH_SHARING;
        let equal = *self.by_text.entry(text).or_insert(fresh);
        // Its children may already know it by its fresh index.
        let index = if self.shapes[fresh].revisited {
            fresh
        } else {
            equal
        };
        if index == fresh {
            children
                .into_iter()
                .for_each(|child| self.shapes[child].uses += 1);
        }
        self.by_address.insert(schema, index);
        index
    }

    fn write(&mut self, schema: &Schema) -> Node {
        let index = self.by_address[&ptr::from_ref(schema)];
        let shape = &mut self.shapes[index];
        // Whatever contains itself is entered twice: from outside, and from within.
        if shape.uses < 2 || shape.small {
            return keywords(schema, &mut |child| self.write(child));
        }
        let next = self.definitions.len();
        let key = *shape.key.get_or_insert(next);
        if key == next {
            self.definitions
                .push(Entry::new(key.to_string(), Node::default()));
            self.definitions[key].value = keywords(schema, &mut |child| self.write(child));
        }
        Map::from_unique(vec![Entry::new("$ref", format!("#/definitions/{key}"))]).into()
    }
}

fn keywords(schema: &Schema, child: &mut dyn FnMut(&Schema) -> Node) -> Node {
    let mut keywords = Keywords(schema.to_keywords(child));
    keywords.set(ID, schema.definition.as_deref());
    keywords.0.into()
}
