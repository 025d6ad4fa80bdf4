//! Finds a model's schema, and puts the model to the judge that the command line uses.

use std::sync::Arc;

use kubemodel_check::{self as check, TypeMeta, Value, check_value_among};
use kubemodel_document::Node;
use kubemodel_schema::{
    Additional, Kind, KubernetesVersion, Registry, SchemaRef, SchemaSet, bundled, compact,
};
use kubemodel_validate::{Options, apply_defaults, apply_part_defaults};

use crate::__v1::subject::{SchemaSource, Schemas, Subject};
use crate::{Error, Issue, k8s};

/// What a [`Schemas`] holds, once read.
pub(crate) enum Loaded {
    Kind(Arc<Kind>),
    /// A schema with a field for each definition.
    Definitions(SchemaRef),
    Family(SchemaSet),
}

/// The issues of `new`, as an update of `old` if there is one, among the `others` that it may name.
pub(crate) fn issues(
    subject: Subject<'_>,
    new: Result<Node, Error>,
    old: Option<Result<Node, Error>>,
    others: Vec<Node>,
    options: Options,
) -> Vec<Issue> {
    let judge = || {
        let value = Value {
            root: new?,
            old: old.transpose()?,
            subject: resolve(subject)?,
        };
        Ok(check_value_among(value, others, options))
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
    let kind = match resolve(subject)? {
        check::Subject::Part(schema) => {
            apply_part_defaults(&schema, &mut node);
            return Ok(node);
        }
        check::Subject::Kind(kind) => kind,
        _ => {
            let text = |key| node.str_at(&[key]).unwrap_or_default();
            known(text("apiVersion"), text("kind"), options.version)?
        }
    };
    apply_defaults(&kind, &mut node, options);
    Ok(node)
}

fn resolve(subject: Subject<'_>) -> Result<check::Subject, Error> {
    let claimed = |api_version: &str, kind: &str| {
        Ok(check::Subject::Claimed(TypeMeta {
            api_version: api_version.into(),
            kind: kind.into(),
        }))
    };
    let (schemas, keys) = match subject {
        Subject::Declared => return Ok(check::Subject::Declared),
        Subject::Known(api_version, kind) => return claimed(api_version, kind),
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

fn known(api_version: &str, kind: &str, version: KubernetesVersion) -> Result<Arc<Kind>, Error> {
    let found = Registry::new(version).find(api_version, kind);
    found.map_err(|missing| Error::new(&missing).with_hint(missing.hint().as_deref()))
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
