//! `DeploymentList` and its kin, which the built-in table leaves out as they are all alike.

use kubemodel_schema::{Kind, Property, Schema, SchemaSet, Type};

const LIST_META: &str = "io.k8s.apimachinery.pkg.apis.meta.v1.ListMeta";

/// `set` with a list for each kind that is stored.
pub(super) fn with_lists(set: &SchemaSet) -> SchemaSet {
    let mut extended = set.clone();
    for kind in set.kinds.iter().filter(|kind| is_stored(kind)) {
        if let Some(id) = &kind.schema.definition {
            let id: std::sync::Arc<str> = format!("{id}List").into();
            let schema = Schema {
                definition: Some(id.clone()),
                ..list_of(kind, set)
            };
            extended
                .definitions
                .entry(id)
                .or_insert_with(|| schema.into());
        }
    }
    extended
}

/// Reviews, bindings and subresources are requests, of which there is nothing to list.
fn is_stored(kind: &Kind) -> bool {
    let requests = ["Binding", "Eviction", "Scale", "TokenRequest"];
    !kind.name.ends_with("Review") && !requests.contains(&kind.name.as_str())
}

fn list_of(kind: &Kind, set: &SchemaSet) -> Schema {
    let items = Schema {
        ty: Type::Array,
        items: Some(kind.schema.clone()),
        ..Schema::default()
    };
    let metadata = set.definitions.get(LIST_META).cloned();
    let metadata = metadata.unwrap_or_else(|| Schema::default().into());
    Schema {
        ty: Type::Object,
        description: Some(format!("A list of {} objects.", kind.name).into()),
        properties: vec![
            Property::new("items", items),
            Property::new("metadata", metadata),
        ],
        required: vec!["items".into()],
        ..Schema::default()
    }
}
