//! CustomResourceDefinitions, v1 and v1beta1.

use std::collections::HashSet;
use std::sync::Arc;

use kubemodel_document::Node;

use super::{Dialect, Reader, Setting};
use crate::{Kind, NodeError, ScalePaths, Schema, SchemaRef, Scope, Type};

/// Whether `node` is a CustomResourceDefinition.
pub fn is_crd(node: &Node) -> bool {
    let api_version = node.str_at(&["apiVersion"]).unwrap_or_default();
    node.str_at(&["kind"]) == Some("CustomResourceDefinition")
        && api_version.starts_with("apiextensions.k8s.io/")
}

/// Every version that a CustomResourceDefinition declares, served or not.
pub fn kinds_of_crd(crd: &Node) -> Result<Vec<Arc<Kind>>, NodeError> {
    read_versions(crd).map_err(|error| NodeError {
        message: match crd.str_at(&["metadata", "name"]) {
            Some(name) => format!("{error} (in the CRD {name})"),
            None => format!("{error} (in a CRD)"),
        },
        ..error
    })
}

/// Takes the descriptions out of `node`, if it is a CRD. They are most of it, and change no verdict.
pub fn drop_descriptions(node: &mut Node) {
    fn from_schema(schema: &mut Node) {
        let Some(keywords) = schema.as_map_mut() else {
            return;
        };
        keywords.retain(|keyword, _, value| {
            match (keyword, value.as_map_mut()) {
                ("properties", Some(fields)) => fields.iter_mut().for_each(|it| from_schema(it.1)),
                ("items" | "additionalProperties", _) => from_schema(value),
                _ => {}
            }
            keyword != "description" || value.as_str().is_none()
        });
    }
    let spec = is_crd(node).then(|| node.get_mut("spec")).flatten();
    let versions = spec.and_then(|it| it.get_mut("versions"));
    (versions.into_iter().flat_map(Node::items_mut))
        .filter_map(|it| it.get_mut("schema")?.get_mut("openAPIV3Schema"))
        .for_each(from_schema);
}

pub(super) fn read_versions(crd: &Node) -> Result<Vec<Arc<Kind>>, NodeError> {
    let spec = Setting::of(crd, "spec").required()?;
    let legacy = crd.str_at(&["apiVersion"]) == Some("apiextensions.k8s.io/v1beta1");
    let list = spec.get("versions")?;
    let mut versions = Vec::new();
    for version in list.each()? {
        versions.push((version.get("name")?, version));
    }
    if versions.is_empty() {
        if !legacy {
            return Err(list.error("must list at least one version"));
        }
        versions.push((spec.get("version")?, spec));
    }
    let mut schemas = VersionSchemas {
        spec,
        legacy,
        shared: None,
    };
    let (mut kinds, mut names) = (Vec::new(), HashSet::new());
    for (name, version) in versions {
        let text = name.required_text()?;
        let kind = read_version(spec, text, version, schemas.of(version)?, legacy)?;
        if !names.insert(text) {
            return Err(name.error(format!("repeats the version {text}")));
        }
        kinds.push(kind.into());
    }
    Ok(kinds)
}

fn read_version(
    spec: Setting<'_>,
    name: &str,
    version: Setting<'_>,
    schema: SchemaRef,
    legacy: bool,
) -> Result<Kind, NodeError> {
    let names = spec.get("names")?.required()?;
    let api_version = format!("{}/{name}", spec.get("group")?.required_text()?);
    let mut kind = Kind::new(&api_version, names.get("kind")?.required_text()?, schema);
    kind.set_names(names, spec)?;
    if legacy {
        kind.set_subresources(spec)?;
    }
    kind.set_serving(version)?;
    Ok(kind)
}

fn read_schema(schema: Setting<'_>) -> Result<SchemaRef, NodeError> {
    match schema.node() {
        Some(node) => Reader::new(node, Dialect::Crd).read(node),
        None => Ok(Schema {
            ty: Type::Object,
            ..Schema::any()
        }
        .into()),
    }
}

/// Reads the schema of each version of one CRD.
struct VersionSchemas<'a> {
    spec: Setting<'a>,
    legacy: bool,
    /// The schema under `validation`, once a version has needed it.
    shared: Option<SchemaRef>,
}

impl VersionSchemas<'_> {
    /// In v1beta1 the versions may share a schema or have none.
    fn of(&mut self, version: Setting<'_>) -> Result<SchemaRef, NodeError> {
        let holder = version.get("schema")?;
        let own = holder.get("openAPIV3Schema")?;
        if !self.legacy {
            holder.required()?;
            return read_schema(own.required()?);
        }
        if own.node().is_some() {
            return self.read_legacy(own);
        }
        if let Some(shared) = &self.shared {
            return Ok(shared.clone());
        }
        let shared = self.read_legacy(self.spec.get("validation")?.get("openAPIV3Schema")?)?;
        Ok(self.shared.insert(shared).clone())
    }

    /// In v1beta1, pruning is off unless it is asked for.
    fn read_legacy(&self, schema: Setting<'_>) -> Result<SchemaRef, NodeError> {
        let schema = read_schema(schema)?;
        if self.spec.get("preserveUnknownFields")?.flag_or(true)? {
            return Ok(without_pruning(&schema));
        }
        Ok(schema)
    }
}

fn without_pruning(schema: &Schema) -> SchemaRef {
    let mut schema = schema.map_children(|child| without_pruning(child));
    if schema.ty == Type::Any && !schema.properties.is_empty() {
        schema.ty = Type::Object;
    }
    schema.preserve_unknown_fields |=
        matches!(schema.ty, Type::Any | Type::Object) && schema.values().is_none();
    schema.into()
}

/// The settings that bundled models spell as a CRD does.
impl Kind {
    pub(crate) fn set_names(
        &mut self,
        names: Setting<'_>,
        spec: Setting<'_>,
    ) -> Result<(), NodeError> {
        self.plural = names.get("plural")?.required_text()?.into();
        self.short_names = names.get("shortNames")?.names()?;
        let scope = spec.get("scope")?;
        self.scope = match scope.text()? {
            None | Some("Namespaced") => Scope::Namespaced,
            Some("Cluster") => Scope::Cluster,
            Some(other) => {
                return Err(scope.error(format!("must be Namespaced or Cluster, not {other:?}")));
            }
        };
        Ok(())
    }

    pub(crate) fn set_serving(&mut self, version: Setting<'_>) -> Result<(), NodeError> {
        self.served = version.get("served")?.flag_or(true)?;
        self.deprecation = version.get("deprecationWarning")?.string()?;
        if version.get("deprecated")?.flag()? && self.deprecation.is_none() {
            self.deprecation = Some(format!("{self} is deprecated"));
        }
        self.set_subresources(version)
    }

    fn set_subresources(&mut self, holder: Setting<'_>) -> Result<(), NodeError> {
        let subresources = holder.get("subresources")?;
        self.status_subresource |= subresources.get("status")?.node().is_some();
        if let Ok(scale) = subresources.get("scale")?.required() {
            self.scale = Some(ScalePaths {
                spec_replicas: scale.get("specReplicasPath")?.required_text()?.into(),
                status_replicas: scale.get("statusReplicasPath")?.required_text()?.into(),
                label_selector: scale.get("labelSelectorPath")?.string()?,
            });
        }
        Ok(())
    }
}
