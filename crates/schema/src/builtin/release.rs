//! The table as one release sees it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Describe, Lifecycle};
use crate::{Kind, KubernetesVersion, Schema, SchemaRef};

/// Copies schemas without the fields that a release lacks, each definition once.
#[derive(Clone)]
pub(super) struct Release {
    version: KubernetesVersion,
    describe: Describe,
    copies: Arc<Mutex<HashMap<Arc<str>, SchemaRef>>>,
}

impl Release {
    pub fn new(version: KubernetesVersion, describe: Describe) -> Self {
        Self {
            version,
            describe,
            copies: Arc::default(),
        }
    }

    pub fn kind(&self, kind: &Kind) -> Kind {
        Kind {
            schema: self.schema(&kind.schema),
            deprecation: kind
                .deprecation
                .clone()
                .filter(|_| !is_deprecated_after(kind, self.version)),
            ..kind.clone()
        }
    }

    pub fn schema(&self, original: &SchemaRef) -> SchemaRef {
        let (release, source) = (self.clone(), original.clone());
        let copy = || SchemaRef::lazy(move || release.copy(&source));
        let Some(id) = original.definition.clone() else {
            return copy();
        };
        let mut copies = self.copies.lock().unwrap_or_else(PoisonError::into_inner);
        copies.entry(id).or_insert_with(copy).clone()
    }

    fn copy(&self, original: &Schema) -> Schema {
        let mut copy = original.map_children(|child| self.schema(child));
        copy.retain_fields(|field| field.versions.contains(self.version));
        if let Some(id) = &original.definition {
            copy.description = (self.describe)(id, None).map(Box::from);
            for field in &mut copy.properties {
                field.description = (self.describe)(id, Some(&field.name)).map(Box::from);
            }
        }
        copy
    }
}

/// Whether the deprecation of a built-in kind comes after `version`.
pub(crate) fn is_deprecated_after(kind: &Kind, version: KubernetesVersion) -> bool {
    let lifecycle = Lifecycle::of(&kind.api_version(), &kind.name);
    lifecycle
        .and_then(|it| it.deprecated())
        .is_some_and(|since| version < since)
}
