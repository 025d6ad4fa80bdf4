//! CustomResourceDefinitions, v1 and v1beta1.

use std::sync::Arc;

use kubemodel_document::Node;

use super::{Dialect, Reader, Setting};
use crate::{Fault, Kind, ScalePaths, Schema, SchemaRef, Scope, Type};

/// Whether `node` is a CustomResourceDefinition.
pub fn is_crd(node: &Node) -> bool {
    let api_version = node.str_at(&["apiVersion"]).unwrap_or_default();
    node.str_at(&["kind"]) == Some("CustomResourceDefinition")
        && api_version.starts_with("apiextensions.k8s.io/")
}

/// Every version that a CustomResourceDefinition declares, served or not.
pub fn kinds_of_crd(crd: &Node) -> Result<Vec<Arc<Kind>>, Fault> {
    read_versions(crd).map_err(|fault| Fault {
        message: match crd.str_at(&["metadata", "name"]) {
            Some(name) => format!("{fault} (in the CRD {name})"),
            None => format!("{fault} (in a CRD)"),
        },
        ..fault
    })
}

fn read_versions(crd: &Node) -> Result<Vec<Arc<Kind>>, Fault> {
    let spec = Setting::of(crd, "spec").required()?;
    let legacy = crd.str_at(&["apiVersion"]) == Some("apiextensions.k8s.io/v1beta1");
    let list = spec.get("versions")?;
    let mut versions = Vec::new();
    for version in list.each()? {
        versions.push((version.get("name")?, version));
    }
    if versions.is_empty() {
        if !legacy {
            return Err(list.fault("must list at least one version"));
        }
        versions.push((spec.get("version")?, spec));
    }
    let mut kinds: Vec<Arc<Kind>> = Vec::new();
    for (name, version) in versions {
        let kind = read_version(spec, name.required_text()?, version, legacy)?;
        if kinds.iter().any(|earlier| earlier.version == kind.version) {
            return Err(name.fault(format!("repeats the version {}", kind.version)));
        }
        kinds.push(kind.into());
    }
    Ok(kinds)
}

fn read_version(
    spec: Setting<'_>,
    name: &str,
    version: Setting<'_>,
    legacy: bool,
) -> Result<Kind, Fault> {
    let schema = if legacy {
        legacy_schema(spec, version)?
    } else {
        read_schema(
            version
                .get("schema")?
                .required()?
                .get("openAPIV3Schema")?
                .required()?,
        )?
    };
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

fn read_schema(schema: Setting<'_>) -> Result<SchemaRef, Fault> {
    match schema.node() {
        Some(node) => Reader::new(node, Dialect::Crd).read(node),
        None => Ok(Schema {
            ty: Type::Object,
            ..Schema::any()
        }
        .into()),
    }
}

/// In v1beta1 the versions may share a schema or have none, and pruning is off unless asked for.
fn legacy_schema(spec: Setting<'_>, version: Setting<'_>) -> Result<SchemaRef, Fault> {
    let own = version.get("schema")?.get("openAPIV3Schema")?;
    let shared = spec.get("validation")?.get("openAPIV3Schema")?;
    let schema = read_schema(own.required().unwrap_or(shared))?;
    if spec.get("preserveUnknownFields")?.flag_or(true)? {
        return Ok(without_pruning(&schema));
    }
    Ok(schema)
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
    pub(crate) fn set_names(&mut self, names: Setting<'_>, spec: Setting<'_>) -> Result<(), Fault> {
        self.plural = names.get("plural")?.required_text()?.into();
        self.short_names = names.get("shortNames")?.names()?;
        let scope = spec.get("scope")?;
        self.scope = match scope.text()? {
            None | Some("Namespaced") => Scope::Namespaced,
            Some("Cluster") => Scope::Cluster,
            Some(other) => {
                return Err(scope.fault(format!("must be Namespaced or Cluster, not {other:?}")));
            }
        };
        Ok(())
    }

    pub(crate) fn set_serving(&mut self, version: Setting<'_>) -> Result<(), Fault> {
        self.served = version.get("served")?.flag_or(true)?;
        self.deprecation = version.get("deprecationWarning")?.string()?;
        if version.get("deprecated")?.flag()? && self.deprecation.is_none() {
            self.deprecation = Some(format!("{self} is deprecated"));
        }
        self.set_subresources(version)
    }

    fn set_subresources(&mut self, holder: Setting<'_>) -> Result<(), Fault> {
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
