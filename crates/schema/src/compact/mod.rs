//! The JSON that generated code embeds.
//!
//! Every later release must read what an earlier one wrote, so it is plain OpenAPI, as a CRD spells
//! it: no descriptions, and what occurs twice is written once under `definitions`.

mod sharing;

use kubemodel_document::{Map, Node};

use crate::read::{Dialect, Reader, Setting, read_text};
use crate::write::{Keywords, names};
use crate::{Kind, Provenance, Schema, SchemaError, SchemaRef, Scope};

/// The keyword that holds [`Schema::definition`].
pub(crate) const ID: &str = "x-kubemodel-id";
/// The keyword that holds the rest of a [`Kind`].
const KIND: &str = "x-kubemodel-kind";
const FILE: &str = "embedded schema";

/// Writes `schema` and all that it contains.
pub fn write(schema: &Schema) -> String {
    Node::from(sharing::document(schema)).to_string()
}

/// Reads what [`write()`] or [`write_kind`] wrote.
pub fn read(json: &str) -> Result<SchemaRef, SchemaError> {
    read_text(FILE, json, |root| {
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
    let mut document = sharing::document(&kind.schema);
    document.insert(KIND, about.0);
    Node::from(document).to_string()
}

/// Reads what [`write_kind`] wrote.
pub fn read_kind(json: &str) -> Result<Kind, SchemaError> {
    read_text(FILE, json, |root| {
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
