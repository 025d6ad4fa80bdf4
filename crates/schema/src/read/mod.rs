//! Documents to schemas: CRDs, OpenAPI and JSON Schema.

mod budget;
mod compose;
mod crd;
mod crossplane;
mod json_schema;
pub(crate) mod keywords;
mod openapi;
mod pointer;
mod reader;
mod references;
mod setting;

use std::sync::Arc;

pub use crd::{drop_descriptions, is_crd, kinds_of_crd};
use kubemodel_document::{Chunk, Document, Node, ReadError, Splitter, parse_all, read_all};
pub(crate) use reader::{Dialect, Reader};
pub(crate) use setting::Setting;

use crate::{Kind, NodeError, Schema, SchemaError, SchemaRef, SchemaSet};

impl SchemaSet {
    /// Reads the CRDs, OpenAPI documents and JSON Schemas of kinds in a file called `name`,
    /// skipping its other documents.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, SchemaError> {
        let mut sets = Vec::new();
        // One at a time: the trees of a large file's documents take far more memory than its schemas.
        for chunk in Splitter::new(bytes) {
            let document = chunk.and_then(Chunk::parse);
            let document = document.map_err(|error| SchemaError::unreadable(name, &error))?;
            if let Some(document) = document {
                let read = Self::from_node(&document.root);
                sets.push(read.map_err(|error| error.in_file(name, &document))?);
            }
        }
        Ok(sets.into_iter().collect())
    }

    /// What one document declares, which may be nothing.
    pub fn from_node(node: &Node) -> Result<Self, NodeError> {
        let mut set = Self::default();
        match node.str_at(&["kind"]) {
            _ if defines_kinds(node) => set.kinds = kinds_defined_by(node)?,
            // The server leaves `kind` out of the items of a typed list.
            Some("CustomResourceDefinitionList") => {
                for crd in Setting::of(node, "items").items()? {
                    set.kinds.extend(kinds_of_crd(crd)?);
                }
            }
            Some("List") => {
                let items = Setting::of(node, "items").items()?;
                set = items
                    .iter()
                    .map(Self::from_node)
                    .collect::<Result<_, _>>()?;
            }
            Some(_) => {}
            None if openapi::is_openapi(node) => set = openapi::read(node)?,
            None => {
                if let Some((api_version, kind)) = kind_of_json_schema(node) {
                    let schema = Reader::new(node, Dialect::JsonSchema).read(node)?;
                    set.kinds.push(Kind::new(&api_version, kind, schema).into());
                }
            }
        }
        Ok(set)
    }
}

/// Whether `node` is a CRD, or a definition that Crossplane makes CRDs from.
pub fn defines_kinds(node: &Node) -> bool {
    is_crd(node) || crossplane::is_definition(node)
}

/// Every version of each kind that an object which [`defines_kinds`] brings to a cluster.
pub fn kinds_defined_by(node: &Node) -> Result<Vec<Arc<Kind>>, NodeError> {
    match crossplane::is_definition(node) {
        true => crossplane::kinds_of(node),
        false => kinds_of_crd(node),
    }
}

/// The kind that a JSON Schema names, or pins with the only values of `apiVersion` and `kind`.
fn kind_of_json_schema(node: &Node) -> Option<(String, &str)> {
    let pinned = |field| {
        let schema = node.at(&["properties", field])?;
        match schema.get("enum").map(Node::items) {
            Some([only]) => only.as_str(),
            _ => schema.str_at(&["const"]),
        }
    };
    let named = openapi::identities(node).next();
    named.or_else(|| Some((pinned("apiVersion")?.into(), pinned("kind")?)))
}

impl Schema {
    /// Reads one schema, written as in a CRD.
    pub fn from_node(node: &Node) -> Result<Self, NodeError> {
        let schema = Reader::new(node, Dialect::Crd).read(node)?;
        Ok(Self::clone(&schema))
    }
}

/// Reads a JSON Schema file called `name`, in which objects are open unless they say otherwise.
pub fn read_json_schema(name: &str, bytes: &[u8]) -> Result<SchemaRef, SchemaError> {
    let document = only_document(name, read_all(bytes))?;
    let schema = Reader::new(&document.root, Dialect::JsonSchema).read(&document.root);
    schema.map_err(|error| error.in_file(name, &document))
}

/// Reads a text of exactly one document with `read`.
pub(crate) fn read_text<T>(
    name: &str,
    text: &str,
    read: impl FnOnce(&Node) -> Result<T, NodeError>,
) -> Result<T, SchemaError> {
    let document = only_document(name, parse_all(text))?;
    read(&document.root).map_err(|error| error.in_file(name, &document))
}

pub(crate) fn only_document(
    name: &str,
    parsed: Result<Vec<Document>, ReadError>,
) -> Result<Document, SchemaError> {
    let documents = parsed.map_err(|error| SchemaError::unreadable(name, &error))?;
    let [document] = documents.try_into().map_err(|all: Vec<_>| {
        let cause = format!("must hold one schema, but holds {} documents", all.len());
        SchemaError::new(name, cause)
    })?;
    Ok(document)
}
