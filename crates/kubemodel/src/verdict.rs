//! Finds a model's schema, and puts the model to the validator that the command line uses.

use std::sync::Arc;

use kubemodel_document::Node;
use kubemodel_schema::{
    Additional, Kind, KubernetesVersion, Registry, SchemaRef, SchemaSet, bundled, compact,
};
use kubemodel_validate::{Options, apply_defaults, apply_part_defaults, validate, validate_part};

use crate::__v1::subject::{Schemas, Subject, Whereabouts};
use crate::{Error, Issue, k8s};

/// What a [`Schemas`] holds, once read.
pub(crate) enum Loaded {
    Kind(Arc<Kind>),
    /// A schema with a field for each definition.
    Definitions(SchemaRef),
    Family(SchemaSet),
}

enum Target {
    Kind(Arc<Kind>),
    Part(SchemaRef),
}

pub(crate) fn issues(
    subject: Subject<'_>,
    new: Result<Node, Error>,
    old: Option<Result<Node, Error>>,
    options: &Options,
) -> Vec<Issue> {
    let judge = || {
        let (mut new, old) = (new?, old.transpose()?);
        Ok(match target(subject, options.version)? {
            Target::Kind(kind) => validate(&kind, &mut new, old, options),
            Target::Part(schema) => validate_part(&schema, &mut new, old, options),
        })
    };
    match judge() {
        Ok(issues) => issues.into_iter().map(Issue::found).collect(),
        Err(error) => vec![Issue::unjudged(&error)],
    }
}

pub(crate) fn defaulted(
    subject: Subject<'_>,
    mut node: Node,
    options: &Options,
) -> Result<Node, Error> {
    match target(subject, options.version)? {
        Target::Kind(kind) => apply_defaults(&kind, &mut node, options),
        Target::Part(schema) => apply_part_defaults(&schema, &mut node),
    }
    Ok(node)
}

fn target(subject: Subject<'_>, version: KubernetesVersion) -> Result<Target, Error> {
    let (schemas, keys) = match subject {
        Subject::Known(api_version, kind) => {
            return known(api_version, kind, version).map(Target::Kind);
        }
        Subject::Within(schemas, keys) => (schemas, keys),
    };
    if let (Whereabouts::Known(api_version, kind), []) = (&schemas.whereabouts, keys) {
        return known(api_version, kind, version).map(Target::Kind);
    }
    let found = match loaded(schemas)? {
        Loaded::Kind(kind) if keys.is_empty() => return Ok(Target::Kind(kind.clone())),
        Loaded::Kind(kind) => descend(&kind.schema, keys),
        Loaded::Definitions(holder) => descend(holder, keys),
        Loaded::Family(set) => {
            (keys.split_first()).and_then(|(id, keys)| descend(set.definitions.get(*id)?, keys))
        }
    };
    found
        .map(Target::Part)
        .ok_or_else(|| damaged(format_args!("it has no {}", keys.join("."))))
}

fn known(api_version: &str, kind: &str, version: KubernetesVersion) -> Result<Arc<Kind>, Error> {
    let found = Registry::new(version).find(api_version, kind);
    found.map_err(|missing| Error::new(&missing).with_hint(missing.hint().as_deref()))
}

fn loaded(schemas: &Schemas) -> Result<&Loaded, Error> {
    let load = || match schemas.whereabouts {
        Whereabouts::Kind(json) => compact::read_kind(json)
            .map(|kind| Loaded::Kind(kind.into()))
            .map_err(damaged),
        Whereabouts::Definitions(json) => compact::read(json)
            .map(Loaded::Definitions)
            .map_err(damaged),
        Whereabouts::Known(api_version, kind) => {
            known(api_version, kind, KubernetesVersion::v1(k8s::MINOR)).map(Loaded::Kind)
        }
        Whereabouts::Family(name) => bundled::family(name)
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
    Error::new(format_args!(
        "the model's schema cannot be used ({cause}): generate the code again"
    ))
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
