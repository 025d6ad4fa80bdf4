//! The second reading: a verdict on each object.

mod issues;
mod object;
mod placeholders;
mod update;

use std::collections::BTreeMap;
use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;

use kubemodel_schema::{Kind, Missing, SchemaRef};
use kubemodel_validate::Options;

use crate::report::Report;
use crate::survey::{Item, Shelf};
use crate::{Error, OldObjects, Resource, Status, Summary, Survey, TypeMeta, ordered};

/// How to judge.
#[derive(Default)]
pub struct Settings {
    /// The validator's settings.
    pub options: Options,
    /// The objects of which the input is an update.
    pub old: Option<OldObjects>,
    /// Whether `${VAR}` and SOPS's ciphertext are judged as they stand, as kubectl would send them.
    pub literal: bool,
    /// Whether a key that is set twice fails its document.
    pub deny_duplicate_keys: bool,
    /// Whether to stop after the first failure.
    pub stop_at_failure: bool,
}

/// What to do with the objects of one type.
#[derive(Clone, Debug)]
pub enum Treatment {
    /// Judge them as this kind.
    Check(Arc<Kind>),
    /// The same, but let unknown fields pass.
    CheckLoosely(Arc<Kind>),
    /// Hold them against this JSON Schema, and nothing else.
    Conform(SchemaRef),
    /// Skip them, for this reason.
    Skip(String),
    /// Fail them, since no schema serves them.
    Missing {
        /// Why not.
        message: String,
        /// What to do about it.
        hint: Option<String>,
        /// The field that is probably wrong: `apiVersion` or `kind`.
        field: &'static str,
    },
}

impl Treatment {
    /// Fails the objects of a type that the registry lacks. `advice` says where to get the schema
    /// of a kind that is like no other.
    pub fn missing(missing: &Missing, advice: &str) -> Self {
        let is_unknown = matches!(missing, Missing::Unknown { .. });
        let blames_kind = match missing {
            Missing::Unknown { kind, nearest, .. } => {
                nearest.as_ref().is_none_or(|(_, near)| near != kind)
            }
            _ => false,
        };
        Self::Missing {
            message: missing.to_string(),
            hint: missing.hint().or_else(|| is_unknown.then(|| advice.into())),
            field: if blames_kind { "kind" } else { "apiVersion" },
        }
    }
}

struct Judge<'a> {
    survey: &'a Survey,
    settings: &'a Settings,
    treatments: BTreeMap<&'a TypeMeta, Treatment>,
}

impl Survey {
    /// Judges every object as `treat` says for its type, and writes the whole report.
    pub fn check(
        &self,
        settings: &Settings,
        mut treat: impl FnMut(&TypeMeta) -> Treatment,
        mut report: Box<dyn Report + '_>,
    ) -> Result<Summary, Error> {
        let judge = Judge {
            survey: self,
            settings,
            treatments: self.types().map(|meta| (meta, treat(meta))).collect(),
        };
        let mut summary = Summary::default();
        let mut pass_on = |resources: io::Result<Vec<Resource>>| {
            for resource in resources.map_err(Error::Spool)? {
                summary.count(&resource);
                summary.excused += usize::from(judge.was_excused(&resource));
                report.resource(&resource).map_err(Error::Report)?;
                if settings.stop_at_failure && resource.is_failure() {
                    return Ok(ControlFlow::Break(None));
                }
            }
            Ok(ControlFlow::Continue(()))
        };
        let consume =
            |resources| pass_on(resources).unwrap_or_else(|error| ControlFlow::Break(Some(error)));
        let outcome = ordered::for_each(
            self.jobs,
            self.shelves.iter(),
            |shelf| judge.shelf(shelf),
            consume,
        );
        if let ControlFlow::Break(Some(error)) = outcome {
            return Err(error);
        }
        report.finish(&summary).map_err(Error::Report)?;
        Ok(summary)
    }
}

impl Judge<'_> {
    fn shelf(&self, shelf: &Shelf) -> io::Result<Vec<Resource>> {
        let mut resources = Vec::new();
        self.survey.for_each_item(shelf, |input, item| {
            resources.push(match item {
                Item::Object(document, earlier) => self.object(input, document, earlier)?,
                Item::Settled(resource) => resource,
            });
            Ok(())
        })?;
        Ok(resources)
    }

    fn was_excused(&self, resource: &Resource) -> bool {
        let meta = || TypeMeta {
            api_version: resource.api_version.clone(),
            kind: resource.kind.clone(),
        };
        resource.status == Status::Skipped
            && matches!(self.treatments.get(&meta()), Some(Treatment::Skip(reason)) if Some(reason) == resource.note.as_ref())
    }
}
