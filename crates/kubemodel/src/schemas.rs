//! Finds the schema of a model.

use std::sync::Arc;

use kubemodel_check::{self as check, TypeMeta};
use kubemodel_schema::{
    Additional, Kind, KubernetesVersion, Registry, SchemaRef, SchemaSet, bundled, compact,
};
use kubemodel_validate::BuiltInPart;

use crate::__v1::subject::{SchemaSource, Schemas, Subject};
use crate::{Error, ErrorKind, k8s};

/// What a [`Schemas`] holds, once read.
pub(crate) enum Loaded {
    Kind(Arc<Kind>),
    /// A schema with a field for each definition.
    Definitions(SchemaRef),
    Family(SchemaSet),
}

/// What the judge is to take a model for.
pub(crate) fn resolve(subject: Subject<'_>) -> Result<check::Subject, Error> {
    let claimed = |api_version: &str, kind: &str| {
        Ok(check::Subject::Claimed(TypeMeta {
            api_version: api_version.into(),
            kind: kind.into(),
        }))
    };
    let (schemas, keys) = match subject {
        Subject::Declared => return Ok(check::Subject::Declared),
        Subject::Known(api_version, kind) => return claimed(api_version, kind),
        Subject::BuiltInPart(id) => {
            let part = BuiltInPart::named(id).map(check::Subject::BuiltInPart);
            return part.ok_or_else(|| damaged(id));
        }
        Subject::Within(schemas, keys) => (schemas, keys),
    };
    if let (SchemaSource::Known(api_version, kind), []) = (&schemas.source, keys) {
        return claimed(api_version, kind);
    }
    let found = match loaded(schemas)? {
        Loaded::Kind(kind) if keys.is_empty() => return Ok(check::Subject::Kind(kind.clone())),
        Loaded::Kind(kind) => descend(&kind.schema, keys),
        Loaded::Definitions(holder) => descend(holder, keys),
        Loaded::Family(set) => {
            (keys.split_first()).and_then(|(id, keys)| descend(set.definitions.get(*id)?, keys))
        }
    };
    found
        .map(check::Subject::Part)
        .ok_or_else(|| damaged(format_args!("it has no {}", keys.join("."))))
}

/// A built-in or bundled kind.
pub(crate) fn known(
    api_version: &str,
    kind: &str,
    version: KubernetesVersion,
) -> Result<Arc<Kind>, Error> {
    let found = Registry::new(version).find(api_version, kind);
    found.map_err(|missing| {
        Error::new(ErrorKind::Schema, &missing).with_hint(missing.hint().as_deref())
    })
}

fn loaded(schemas: &Schemas) -> Result<&Loaded, Error> {
    let load = || match schemas.source {
        SchemaSource::Kind(json) => compact::read_kind(json)
            .map(|kind| Loaded::Kind(kind.into()))
            .map_err(damaged),
        SchemaSource::Definitions(json) => compact::read(json)
            .map(Loaded::Definitions)
            .map_err(damaged),
        SchemaSource::Known(api_version, kind) => {
            known(api_version, kind, KubernetesVersion::v1(k8s::MINOR)).map(Loaded::Kind)
        }
        SchemaSource::Family(name) => bundled::family(name)
            .map(Loaded::Family)
            .ok_or_else(|| damaged("it is not bundled")),
    };
    schemas
        .loaded
        .get_or_init(load)
        .as_ref()
        .map_err(Clone::clone)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorKind::Schema,
        format_args!("the model's schema cannot be used ({cause}): generate the code again"),
    )
}

/// The struct that `keys` lead to, through any lists and maps on the way.
fn descend(root: &SchemaRef, keys: &[&str]) -> Option<SchemaRef> {
    let found = keys.iter().try_fold(root, |schema, key| {
        Some(&innermost(schema).property(key)?.schema)
    });
    found.map(|schema| innermost(schema).clone())
}

fn innermost(schema: &SchemaRef) -> &SchemaRef {
    match (&schema.items, &schema.additional) {
        _ if !schema.properties.is_empty() => schema,
        (Some(inner), _) | (None, Additional::Values(inner)) => innermost(inner),
        _ => schema,
    }
}
