//! A command's options, and what the project's `[validate]` table adds to them.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use kubemodel_check::{Failure, Treatment, TypeMeta};
use kubemodel_files::KUSTOMIZATION_NAMES;
use kubemodel_render::Builds;
use kubemodel_schema::{FeatureGates, RuntimeConfig, WhenIgnored};
use kubemodel_validate::{Apply, PodSecurityLevel};

use super::ProjectFolder;
use crate::manifests::{Selection, Unsaved};
use crate::{InputSchemas, SchemaOptions, advise};

/// What to check, and how. A list adds to the project's, and `None` leaves a choice to the project.
#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    /// Files, folders and `-`. These replace the project's.
    pub paths: Vec<PathBuf>,
    /// The files and folders of which the input is an update.
    pub old: Vec<PathBuf>,
    /// The git revision whose files are the old side, in place of `old`.
    pub since: Option<String>,
    /// Whether to leave out the findings that the old side has too.
    pub new_only: bool,
    /// Whether to build what is deployed, and judge that.
    pub render: Option<bool>,
    /// Whether rendering may download remote bases and charts.
    pub fetch_remote: bool,
    /// How long one run of kustomize or helm may take, if not two minutes.
    pub render_timeout: Option<Duration>,
    /// The builds of earlier checks, which need not be repeated.
    pub builds: Builds,
    /// Texts that stand for the files of these paths, which must be normalized.
    pub unsaved: Unsaved,
    /// Whether to list every object, as an editor needs.
    pub lists_objects: bool,
    /// Patterns, as in `.gitignore`, of what to leave out of folders.
    pub exclude: Vec<String>,
    /// Whether `.gitignore` files apply.
    pub gitignore: Option<bool>,
    /// Whether placeholders such as `${VAR}` are plain text.
    pub literal: Option<bool>,
    /// Whether to add the rules of controllers and webhooks.
    pub controller_rules: Option<bool>,
    /// Whether to run admission, if not as `render` says.
    pub admission: Option<bool>,
    /// The Pod Security level of namespaces that are not in the input. It turns admission on.
    pub pod_security: Option<PodSecurityLevel>,
    /// Whether to check references between objects, if not as `render` says.
    pub references: Option<bool>,
    /// How the objects are applied. If the project does not say either, it is on one of the two sides.
    pub apply: Option<Apply>,
    /// Who applies them on the server's side.
    pub field_manager: Option<String>,
    /// The server's `--feature-gates`, which add to the project's and the cluster's.
    pub feature_gates: FeatureGates,
    /// The server's `--runtime-config`, which adds in the same way.
    pub runtime_config: RuntimeConfig,
    /// Whether to skip the kinds that no schema describes.
    pub ignore_missing_schemas: Option<bool>,
    /// The kinds to skip, each as `KIND` or `APIVERSION/KIND`.
    pub skip: Vec<String>,
    /// The only types that the command judges, so that no other schema is read.
    pub only: Option<fn(&TypeMeta) -> bool>,
    /// What reports call standard input.
    pub stdin_name: Option<String>,
    /// How many threads to use, if not one for each core.
    pub jobs: Option<NonZeroUsize>,
    /// Where schemas come from, besides the project and the input.
    pub schemas: SchemaOptions,
}

impl CheckOptions {
    pub(super) fn fill_from(&mut self, project: &ProjectFolder) {
        let table = &project.table;
        if self.paths.is_empty() {
            self.paths = project.locate(&table.paths);
        }
        // The later source wins, so the command's own come last.
        self.schemas.crds.splice(..0, project.locate(&table.crd));
        self.skip.extend_from_slice(&table.skip);
        self.gitignore = self.gitignore.or(table.gitignore);
        self.apply = self.apply.or(table.apply.map(|apply| match apply {
            kubemodel_catalog::Apply::Client => Apply::Client,
            kubemodel_catalog::Apply::Server => Apply::Server,
            kubemodel_catalog::Apply::Replace => Apply::Replace,
        }));
        self.field_manager = self.field_manager.take().or(table.field_manager.clone());
        self.render = self.render.or(table.render);
        self.admission = self.admission.or(table.admission);
        self.references = self.references.or(table.references);
        self.pod_security = self
            .pod_security
            .or(table.pod_security.map(|level| match level {
                kubemodel_catalog::PodSecurity::Privileged => PodSecurityLevel::Privileged,
                kubemodel_catalog::PodSecurity::Baseline => PodSecurityLevel::Baseline,
                kubemodel_catalog::PodSecurity::Restricted => PodSecurityLevel::Restricted,
            }));
        self.literal = self.literal.or(table.literal);
        self.controller_rules = self.controller_rules.or(table.controller_rules);
        self.ignore_missing_schemas = self.ignore_missing_schemas.or(table.ignore_missing_schemas);
    }

    pub(super) fn has_admission(&self) -> bool {
        let by_default = self.render == Some(true) || self.pod_security.is_some();
        self.only.is_none() && self.admission.unwrap_or(by_default)
    }

    pub(super) fn has_references(&self) -> bool {
        self.only.is_none() && self.references.or(self.render) == Some(true)
    }

    pub(super) fn selection(&self, paths: &[PathBuf]) -> Selection {
        let mut selection = Selection::new(paths);
        selection.walk.names = &KUSTOMIZATION_NAMES;
        selection.walk.exclude.clone_from(&self.exclude);
        selection.walk.gitignore = self.gitignore.unwrap_or(true);
        selection.unsaved.clone_from(&self.unsaved);
        selection.lists_objects =
            self.lists_objects || self.has_admission() || self.has_references();
        selection.jobs = self.jobs.unwrap_or(selection.jobs);
        if let Some(name) = &self.stdin_name {
            selection.stdin_name.clone_from(name);
        }
        selection
    }

    pub(super) fn skip_reason(&self, meta: &TypeMeta) -> Option<&'static str> {
        if self.only.is_some_and(|is_judged| !is_judged(meta)) {
            return Some("the command does not use its kind");
        }
        meta.is_among(&self.skip).then_some("--skip names its kind")
    }

    pub(super) fn treatment(&self, meta: &TypeMeta, schemas: &InputSchemas) -> Treatment {
        if let Some(reason) = self.skip_reason(meta) {
            return Treatment::skip(reason);
        }
        let mut missing = match schemas.registry.find(&meta.api_version, &meta.kind) {
            Ok(kind) => return schemas.treatment_of(kind),
            Err(missing) => missing,
        };
        let advice = advise(&mut missing);
        let failure = Failure::missing(&missing, &advice);
        match self
            .ignore_missing_schemas
            .unwrap_or(false)
            .then(|| missing.when_ignored())
        {
            Some(WhenIgnored::Skip) => Treatment::skip(failure.message),
            Some(WhenIgnored::Warn) => Treatment::skip_with_warning(failure),
            Some(WhenIgnored::Fail) if meta.configures_a_tool() => Treatment::skip(failure.message),
            Some(WhenIgnored::Fail) | None => Treatment::Fail(failure),
        }
    }
}
