//! Crossplane's CompositeResourceDefinition, as the CRDs that Crossplane makes from it.
//!
//! Matches `ForCompositeResource` and `ForCompositeResourceClaim` in crossplane-runtime's `pkg/xcrd`.

use std::sync::{Arc, LazyLock};

use kubemodel_document::{Entry, Map, Node, parse_all};

use super::Setting;
use super::crd::read_versions;
use crate::{Kind, NodeError};

const LEGACY: &str = "LegacyCluster";
const RULES: &str = "x-kubernetes-validations";

/// A name becomes the value of a label.
const MAX_NAME_LENGTH: i64 = 63;

static FIELDS: LazyLock<Node> = LazyLock::new(|| {
    let documents = parse_all(include_str!("crossplane.yaml")).unwrap_or_default();
    documents
        .first()
        .map(|it| it.root.detached())
        .unwrap_or_default()
});

/// What Crossplane adds to the `spec` and the `status` of one kind.
struct Added {
    spec: Map,
    status: Map,
}

pub(super) fn is_definition(node: &Node) -> bool {
    let api_version = node.str_at(&["apiVersion"]).unwrap_or_default();
    node.str_at(&["kind"]) == Some("CompositeResourceDefinition")
        && api_version.starts_with("apiextensions.crossplane.io/")
}

/// Every version of the composite kind, and then of the claim if there is one.
pub(super) fn kinds_of(definition: &Node) -> Result<Vec<Arc<Kind>>, NodeError> {
    let name = definition
        .str_at(&["metadata", "name"])
        .unwrap_or("that has no name");
    read(definition).map_err(|error| NodeError {
        message: format!("{error} (in the CompositeResourceDefinition {name})"),
        ..error
    })
}

fn read(definition: &Node) -> Result<Vec<Arc<Kind>>, NodeError> {
    let spec = Setting::of(definition, "spec").required()?;
    let is_v1 = definition.str_at(&["apiVersion"]) == Some("apiextensions.crossplane.io/v1");
    let scope = match spec.get("scope")?.text()? {
        None if is_v1 => LEGACY,
        None => "Namespaced",
        Some(scope @ ("Namespaced" | "Cluster" | LEGACY)) => scope,
        Some(other) => {
            let phrase = format!("must be Namespaced, Cluster or {LEGACY}, not {other:?}");
            return Err(spec.get("scope")?.error(phrase));
        }
    };
    let policy = spec.get("defaultCompositionUpdatePolicy")?.text()?;
    let own = with_default(
        fields(scope),
        "compositionUpdatePolicy",
        policy.unwrap_or("Automatic"),
    );
    let composite = match scope {
        LEGACY => Added {
            spec: own,
            status: fields("legacyStatus"),
        },
        _ => Added {
            spec: map([("crossplane", object(own).into())]),
            status: fields("status"),
        },
    };
    let crd_scope = if scope == LEGACY { "Cluster" } else { scope };
    let mut kinds = read_kind(spec, spec.get("names")?, crd_scope, &composite)?;

    let claim_names = spec.get("claimNames")?;
    if claim_names.node().is_some() {
        if scope != LEGACY {
            return Err(claim_names.error(format!("needs the scope {LEGACY}")));
        }
        let policy = spec.get("defaultCompositeDeletePolicy")?.text()?;
        let claim = Added {
            spec: with_default(
                fields("claim"),
                "compositeDeletePolicy",
                policy.unwrap_or("Background"),
            ),
            status: fields("legacyStatus"),
        };
        kinds.extend(read_kind(spec, claim_names, "Namespaced", &claim)?);
    }
    Ok(kinds)
}

/// Writes the CRD of one kind, and reads that. The user's parts keep their places, for errors.
fn read_kind(
    spec: Setting<'_>,
    names: Setting<'_>,
    scope: &str,
    added: &Added,
) -> Result<Vec<Arc<Kind>>, NodeError> {
    let versions = spec.get("versions")?.required()?.each()?;
    let versions = versions.map(|version| crd_version(version, added));
    let mut crd_spec = copy(spec, &["group"])?;
    crd_spec.insert(
        "names",
        names.required()?.node().cloned().unwrap_or_default(),
    );
    crd_spec.insert("scope", scope);
    crd_spec.insert("versions", versions.collect::<Result<Vec<_>, _>>()?);
    read_versions(&map([("spec", crd_spec.into())]).into())
}

fn crd_version(version: Setting<'_>, added: &Added) -> Result<Node, NodeError> {
    let schema = version.get("schema")?.required()?;
    let schema = root_schema(schema.get("openAPIV3Schema")?.required()?, added)?;
    let mut subresources = copy(version.get("subresources")?, &["scale"])?;
    subresources.insert("status", Map::default());
    let mut result = copy(
        version,
        &["name", "served", "deprecated", "deprecationWarning"],
    )?;
    result.insert("subresources", subresources);
    result.insert("schema", map([("openAPIV3Schema", schema.into())]));
    Ok(result.into())
}

/// Crossplane takes only some keywords from the user's schema, and drops the rest.
fn root_schema(written: Setting<'_>, added: &Added) -> Result<Map, NodeError> {
    let properties = written.get("properties")?;
    let name = properties.get("metadata")?.get("properties")?.get("name")?;
    let length = name.get("maxLength")?.node().and_then(Node::as_int);
    let length = length.map_or(MAX_NAME_LENGTH, |it| it.min(MAX_NAME_LENGTH));
    let name = map([("type", "string".into()), ("maxLength", length.into())]);
    let text = || Node::from(map([("type", "string".into())]));
    let kept = [
        "description",
        "oneOf",
        "required",
        RULES,
        "x-kubernetes-preserve-unknown-fields",
    ];
    let mut root = object(map([
        ("apiVersion", text()),
        ("kind", text()),
        ("metadata", object(map([("name", name.into())])).into()),
        ("spec", part(properties.get("spec")?, &kept, &added.spec)?),
        (
            "status",
            part(properties.get("status")?, &kept[..4], &added.status)?,
        ),
    ]));
    root.insert("required", vec![Node::from("spec")]);
    extend(&mut root, &copy(written, &["description", RULES])?);
    Ok(root)
}

/// The schema of `spec` or `status`. Crossplane's fields replace the user's of the same names.
fn part(written: Setting<'_>, keywords: &[&str], added: &Map) -> Result<Node, NodeError> {
    let mut properties = Map::from_unique(written.get("properties")?.entries()?.to_vec());
    extend(&mut properties, added);
    let mut schema = object(properties);
    extend(&mut schema, &copy(written, keywords)?);
    Ok(schema.into())
}

fn fields(name: &str) -> Map {
    FIELDS
        .get(name)
        .and_then(Node::as_map)
        .cloned()
        .unwrap_or_default()
}

fn with_default(mut fields: Map, name: &str, default: &str) -> Map {
    if let Some(field) = fields.get_mut(name).and_then(Node::as_map_mut) {
        field.insert("default", default);
    }
    fields
}

fn object(properties: Map) -> Map {
    map([("type", "object".into()), ("properties", properties.into())])
}

fn map<const N: usize>(entries: [(&str, Node); N]) -> Map {
    Map::from_unique(entries.map(|(key, value)| Entry::new(key, value)).into())
}

fn copy(from: Setting<'_>, keys: &[&str]) -> Result<Map, NodeError> {
    let entries = from.entries()?.iter().filter(|it| keys.contains(&&*it.key));
    Ok(Map::from_unique(entries.cloned().collect()))
}

fn extend(map: &mut Map, more: &Map) {
    for entry in more.entries() {
        map.insert(&entry.key, entry.value.clone());
    }
}
