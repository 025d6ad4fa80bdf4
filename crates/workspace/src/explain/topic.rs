//! A kind, or a field at any depth inside one.

use std::ptr;
use std::sync::Arc;

use kubemodel_schema::limits::MAX_DEPTH;
use kubemodel_schema::{
    Additional, Kind, KubernetesVersion, Property, Schema, SchemaRef, builtin, nearest,
};

use super::LookupError;

/// What to explain.
#[derive(Clone, Debug)]
pub struct Topic {
    /// The kind that it is, or is inside.
    pub kind: Arc<Kind>,
    /// The kind's name and the fields that lead here: `Deployment.spec.replicas`.
    pub path: String,
    /// The other values of `apiVersion` that the kind's name could have meant.
    pub other_api_versions: Vec<String>,
    pub(super) version: KubernetesVersion,
    /// The field and the struct that holds it, unless the topic is the kind itself.
    pub(super) field: Option<(SchemaRef, Property)>,
}

impl Topic {
    /// The kind itself, with the fields that it has in Kubernetes `version`.
    pub fn of_kind(kind: Arc<Kind>, version: KubernetesVersion) -> Self {
        Self {
            path: kind.name.to_string(),
            kind,
            other_api_versions: Vec::new(),
            version,
            field: None,
        }
    }

    /// The field `name` of this topic, or of the items or values that it holds.
    pub fn field(self, name: &str) -> Result<Self, LookupError> {
        let holder = match &self.field {
            Some((_, field)) => innermost(&field.schema).clone(),
            None => with_metadata(innermost(&self.kind.schema)),
        };
        let Some(field) = holder.property(name).cloned() else {
            let names = holder.properties.iter().map(|field| field.name.as_str());
            return Err(LookupError::UnknownField {
                nearest: nearest(name, names).map(String::from),
                path: self.path,
                name: name.to_owned(),
            });
        };
        let (path, version) = (format!("{}.{name}", self.path), self.version);
        match (field.versions.since, field.versions.removed) {
            (Some(since), _) if version < since => Err(LookupError::FieldTooNew {
                path,
                since,
                version,
            }),
            (_, Some(removed)) if removed <= version => {
                Err(LookupError::FieldRemoved { path, removed })
            }
            _ => Ok(Self {
                path,
                field: Some((holder, field)),
                ..self
            }),
        }
    }

    /// The schema of its value.
    pub fn schema(&self) -> &SchemaRef {
        let field = self.field.as_ref();
        field.map_or(&self.kind.schema, |(_, field)| &field.schema)
    }
}

/// What a list or a map holds, through any lists and maps inside it. Any other schema is itself.
pub(super) fn innermost(mut schema: &SchemaRef) -> &SchemaRef {
    let mut outer = Vec::new();
    while schema.properties.is_empty() && outer.len() < MAX_DEPTH {
        outer.push(ptr::from_ref::<Schema>(schema));
        let values = match &schema.additional {
            Additional::Values(values) => Some(values),
            _ => None,
        };
        match values.or(schema.items.as_ref()) {
            Some(inner) if !outer.contains(&ptr::from_ref::<Schema>(inner)) => schema = inner,
            _ => break,
        }
    }
    schema
}

/// A CRD does not spell out the metadata that every object has.
fn with_metadata(root: &Schema) -> SchemaRef {
    let mut root = root.clone();
    let standard = builtin::definition("io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta");
    let mut fields = root.properties.iter_mut();
    let bare = fields.find(|it| it.name == "metadata" && it.schema.properties.is_empty());
    if let Some((field, standard)) = bare.zip(standard) {
        field.schema = standard;
    }
    root.into()
}
