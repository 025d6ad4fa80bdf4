//! What a change of schemas does to the objects that exist.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::PathBuf;

use kubemodel_check::{
    Failure, Finding, Resource, Settings, Status, Treatment, TypeMeta, fingerprint,
};
use kubemodel_schema::{KubernetesVersion, Missing, Registry, SchemaSet, split_api_version};
use kubemodel_validate::{Options, Reason};

use super::{Check, ProjectFolder};
use crate::manifests::{Input, Selection};
use crate::sources::Bundled;
use crate::{Error, Workspace};

/// The objects that an upgrade breaks.
#[derive(Debug, Default)]
pub struct Breakage {
    /// The objects with errors that the old schemas do not give, each with only those errors.
    pub broken: Vec<Resource>,
    /// How many objects are of a kind that the old schemas serve.
    pub objects: usize,
    /// How many files or documents could not be read, and so may hide more.
    pub unreadable: usize,
}

/// One side of an upgrade.
struct Side {
    schemas: SchemaSet,
    /// The release of Kubernetes, if the side is its built-in kinds.
    release: Option<KubernetesVersion>,
}

impl Workspace {
    /// Judges the objects under `paths` by the SOURCE `old` and by the SOURCE `new`.
    pub fn breakage(&self, old: &str, new: &str, paths: &[PathBuf]) -> Result<Breakage, Error> {
        let (old, new) = (self.side(old)?, self.side(new)?);
        let mut selection = Selection::new(paths);
        if let Some(project) = self.project() {
            ProjectFolder::new(project)?.exclude_from(&mut selection.walk);
        }
        let input = Input::read(&selection)?;
        let types: Vec<_> = input.types().cloned().collect();
        let is_affected = |meta: &TypeMeta| matches!(old.treatment(meta), Treatment::Check(_));
        let settings = |side: &Side| {
            let treatment = |meta: &TypeMeta| match is_affected(meta) {
                true => (meta.clone(), side.treatment(meta)),
                false => (meta.clone(), Treatment::skip("the old source lacks it")),
            };
            Settings {
                options: Options {
                    version: side.release.unwrap_or(self.version()),
                    controller_rules: false,
                    ..Options::default()
                },
                treatments: types.iter().map(treatment).collect(),
                ..Settings::default()
            }
        };

        let (mut breakage, mut known) = (Breakage::default(), HashSet::new());
        let mut check = Check::new(input, settings(&old));
        check.run(|resource| {
            known.extend(resource.findings.iter().filter_map(error_key));
            match resource.status {
                Status::Skipped => {}
                Status::Error => breakage.unreadable += 1,
                _ => breakage.objects += 1,
            }
            Ok(ControlFlow::Continue(()))
        })?;
        check.settings = settings(&new);
        check.run(|resource| {
            let is_new = |it: &Finding| error_key(it).is_some_and(|key| !known.contains(&key));
            if resource.findings.iter().any(is_new) {
                let mut resource = resource.clone();
                resource.findings.retain(is_new);
                breakage.broken.push(resource);
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(breakage)
    }

    fn side(&self, source: &str) -> Result<Side, Error> {
        let release = match Bundled::named(source)? {
            Some(Bundled::Kubernetes(release)) => Some(release.unwrap_or(self.version())),
            _ => None,
        };
        let schemas = self.read(source)?;
        Ok(Side { schemas, release })
    }
}

impl Side {
    fn treatment(&self, meta: &TypeMeta) -> Treatment {
        let (api_version, kind) = (meta.api_version.as_str(), meta.kind.as_str());
        let group = split_api_version(api_version).0;
        let mut versions = self.schemas.kinds.clone();
        versions.retain(|it| it.name == kind && it.group == group);
        let has_kind = !versions.is_empty();
        let mut registry = Registry::new(self.release.unwrap_or_default());
        if self.release.is_none() {
            registry.add_lazy(versions.into_iter().map(Into::into));
        }
        let missing = match registry.find(api_version, kind) {
            Ok(kind) if has_kind => return Treatment::Check(kind),
            Err(missing) if has_kind || self.release.is_some() => missing,
            // The registry may know it as a bundled or built-in kind, but the source does not.
            _ => Missing::Unserved {
                api_version: api_version.into(),
                kind: kind.into(),
                served: Vec::new(),
                elsewhere: None,
            },
        };
        Treatment::Fail(Failure::missing(&missing, "the new source lacks this kind"))
    }
}

/// What tells an error from others. A changed bound changes the message, and is no new error.
fn error_key(finding: &Finding) -> Option<u64> {
    let (file, start) = (&finding.place.file.name, finding.place.start);
    let key = (
        file,
        start.line,
        start.column,
        finding.rule,
        &finding.path.0,
    );
    // Every rule of a CRD fails for the same reason, and often at the same path.
    let message = (finding.reason == Reason::Invalid).then(|| {
        let words = finding.message.chars().filter(|it| it.is_alphabetic());
        words.collect::<String>()
    });
    (finding.is_error()).then(|| fingerprint((key, message)))
}
