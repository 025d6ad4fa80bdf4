//! OpenAPI v2 and v3 documents, and the kinds that they declare.

use std::collections::HashMap;

use kubemodel_document::Node;

use super::{Dialect, Reader, Setting};
use crate::{Kind, NodeError, Provenance, SchemaRef, SchemaSet, Scope, builtin};

const IDENTITY: &str = "x-kubernetes-group-version-kind";

/// An `apiVersion` and a `kind`.
type Identity<'a> = (String, &'a str);

/// Whether `node` is an OpenAPI document, or just the definitions of one.
pub(super) fn is_openapi(node: &Node) -> bool {
    let has = |key| node.get(key).is_some();
    let bare = has("definitions") || node.at(&["components", "schemas"]).is_some();
    !has("apiVersion") && (has("openapi") || has("swagger") || bare && !has("properties"))
}

pub(super) fn read(root: &Node) -> Result<SchemaSet, NodeError> {
    let v2 = Setting::of(root, "definitions").entries()?;
    let v3 = Setting::of(root, "components").get("schemas")?.entries()?;
    let paths = Paths::read(Setting::of(root, "paths"))?;
    let mut reader = Reader::new(root, Dialect::OpenApi);
    let mut set = SchemaSet::default();
    for entry in v2.iter().chain(v3) {
        let schema = reader.read_definition(&entry.key, &entry.value)?;
        // The options and events that every group shares carry the identities of all groups.
        if !entry.key.starts_with("io.k8s.apimachinery.") {
            for identity in identities(&entry.value) {
                set.kinds
                    .extend(paths.kind(&identity, &schema).map(Into::into));
            }
        }
        set.definitions.insert(entry.key.as_str().into(), schema);
    }
    Ok(set)
}

/// The kinds that a definition or an operation says it is about.
pub(super) fn identities(node: &Node) -> impl Iterator<Item = Identity<'_>> {
    let listed = node
        .get(IDENTITY)
        .map(|one| one.as_list().unwrap_or(std::slice::from_ref(one)));
    listed.into_iter().flatten().filter_map(|identity| {
        let version = identity.str_at(&["version"])?;
        let api_version = match identity.str_at(&["group"]) {
            None | Some("") => version.to_owned(),
            Some(group) => format!("{group}/{version}"),
        };
        Some((api_version, identity.str_at(&["kind"])?))
    })
}

/// What the URLs of a document tell about its kinds.
struct Paths<'a>(HashMap<Identity<'a>, Resource<'a>>);

#[derive(Default)]
struct Resource<'a> {
    /// None for a kind that is only ever a subresource, such as `Scale`.
    plural: Option<&'a str>,
    subresource: &'a str,
    namespaced: bool,
    status: bool,
}

impl<'a> Paths<'a> {
    fn read(paths: Setting<'a>) -> Result<Self, NodeError> {
        let mut resources: HashMap<Identity<'a>, Resource<'a>> = HashMap::new();
        for path in paths.entries()? {
            let steps: Vec<&str> = path.key.trim_matches('/').split('/').collect();
            let (["api", _, steps @ ..] | ["apis", _, _, steps @ ..]) = &steps[..] else {
                continue;
            };
            let (namespaced, steps) = match steps {
                ["namespaces", "{namespace}", rest @ ..] => (true, rest),
                _ => (false, steps),
            };
            for identity in path
                .value
                .entries()
                .iter()
                .flat_map(|verb| identities(&verb.value))
            {
                let resource = resources.entry(identity).or_default();
                resource.namespaced |= namespaced;
                match *steps {
                    ["watch", ..] => {}
                    [plural] | [plural, "{name}"] => resource.plural = Some(plural),
                    [_, "{name}", "status"] => resource.status = true,
                    [_, "{name}", subresource] => resource.subresource = subresource,
                    _ => {}
                }
            }
        }
        Ok(Self(resources))
    }

    fn kind(&self, identity: &Identity<'a>, schema: &SchemaRef) -> Option<Kind> {
        let (api_version, name) = identity;
        let resource = self.0.get(identity);
        let is_list = name.ends_with("List") && schema.property("items").is_some();
        if is_list && resource.is_none_or(|resource| resource.plural.is_none()) {
            return None;
        }
        let mut kind = Kind::new(api_version, name, schema.clone());
        if schema.definition.as_deref().is_some_and(builtin::owns) {
            if let Some(known) = builtin::kind(api_version, name) {
                let (schema, versions) = (kind.schema, kind.versions);
                kind = Kind {
                    schema,
                    versions,
                    ..Kind::clone(&known)
                };
            }
            kind.provenance = Provenance::BuiltIn;
        }
        if let Some(resource) = resource {
            kind.plural = resource.plural.unwrap_or(resource.subresource).into();
            kind.served = resource.plural.is_some();
            kind.scope = if resource.namespaced {
                Scope::Namespaced
            } else {
                Scope::Cluster
            };
            kind.status_subresource = resource.status;
        }
        Some(kind)
    }
}
