//! From a command's options and the project's `[validate]` table to a [`Check`].

use std::num::NonZeroUsize;
use std::path::PathBuf;

use kubemodel_catalog::{ServerFlags, ValidateTable};
use kubemodel_check::{Failure, Ignores, Settings, Treatment, TypeMeta};
use kubemodel_schema::{FeatureGates, RuntimeConfig, WhenIgnored};
use kubemodel_validate::{Apply, Options};

use super::{Check, ProjectFolder};
use crate::manifests::{Input, InputError, OldObjects, Selection};
use crate::{Error, InputSchemas, SchemaOptions, Workspace, advise};

/// What to check, and how. A list adds to the project's, and `None` leaves a choice to the project.
#[derive(Clone, Debug, Default)]
pub struct CheckOptions {
    /// Files, folders and `-`. These replace the project's.
    pub paths: Vec<PathBuf>,
    /// The files and folders of which the input is an update.
    pub old: Vec<PathBuf>,
    /// Patterns, as in `.gitignore`, of what to leave out of folders.
    pub exclude: Vec<String>,
    /// Whether `.gitignore` files apply.
    pub gitignore: Option<bool>,
    /// Whether placeholders such as `${VAR}` are plain text.
    pub literal: Option<bool>,
    /// Whether to add the rules of controllers and webhooks.
    pub controller_rules: Option<bool>,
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

impl Workspace {
    /// Reads the input, and the schemas of the kinds that it uses.
    pub fn check(&self, mut options: CheckOptions) -> Result<Check, Error> {
        let project = self.project().map(ProjectFolder::new).transpose()?;
        if let Some(project) = &project {
            options.fill_from(project);
        }
        if options.paths.is_empty() {
            return Err(InputError::NoPaths.into());
        }
        let mut selection = options.selection(&options.paths);
        if let Some(project) = &project {
            project.exclude_from(&mut selection.walk);
        }

        options.schemas.server_flags = true;
        let input = Input::start(selection);
        let schemas = self.load(&options.schemas)?;
        let input = input()?;
        let needed = input
            .types()
            .filter(|meta| options.skip_reason(meta).is_none());
        let needed = needed.map(|meta| (meta.api_version.as_str(), meta.kind.as_str()));
        let schemas = schemas.for_input(input.definitions(), needed)?;

        let flags = self.server_flags(project.as_ref(), &options);
        let treatment = |meta: &TypeMeta| (meta.clone(), options.treatment(meta, &schemas));
        let settings = Settings {
            options: Options {
                version: schemas.registry.version(),
                feature_gates: flags.feature_gates,
                runtime_config: flags.runtime_config,
                apply: options.apply.unwrap_or(Apply::Either),
                field_manager: options.field_manager.clone(),
                controller_rules: options.controller_rules.unwrap_or(true),
            },
            treatments: input.types().map(treatment).collect(),
            literal: options.literal.unwrap_or(false),
            deny_duplicate_keys: false,
            ignores: Some(
                project
                    .as_ref()
                    .map_or(Ok(Ignores::default()), ProjectFolder::ignores)?,
            ),
        };
        Ok(Check {
            old: options.read_old(project.as_ref().map(|project| &project.table))?,
            input,
            settings,
            project,
        })
    }

    /// The project's flags for the server, then the cluster's, and then the command's.
    fn server_flags(&self, project: Option<&ProjectFolder>, options: &CheckOptions) -> ServerFlags {
        let layers = [
            project.map(|it| (&it.table.feature_gates, &it.table.runtime_config)),
            (self.cluster_flags.get()).map(|it| (&it.feature_gates, &it.runtime_config)),
            Some((&options.feature_gates, &options.runtime_config)),
        ];
        let mut flags = ServerFlags::default();
        for (gates, apis) in layers.into_iter().flatten() {
            flags.feature_gates.extend(gates);
            flags.runtime_config.extend(apis);
        }
        flags
    }
}

impl CheckOptions {
    fn fill_from(&mut self, project: &ProjectFolder) {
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
        self.literal = self.literal.or(table.literal);
        self.controller_rules = self.controller_rules.or(table.controller_rules);
        self.ignore_missing_schemas = self.ignore_missing_schemas.or(table.ignore_missing_schemas);
    }

    fn selection(&self, paths: &[PathBuf]) -> Selection {
        let mut selection = Selection::new(paths);
        selection.walk.exclude.clone_from(&self.exclude);
        selection.walk.gitignore = self.gitignore.unwrap_or(true);
        selection.jobs = self.jobs.unwrap_or(selection.jobs);
        if let Some(name) = &self.stdin_name {
            selection.stdin_name.clone_from(name);
        }
        selection
    }

    fn read_old(&self, table: Option<&ValidateTable>) -> Result<Option<OldObjects>, InputError> {
        if self.old.is_empty() {
            return Ok(None);
        }
        let mut selection = self.selection(&self.old);
        // The old side is usually another checkout, so the project's patterns start at its folder.
        let patterns = table.into_iter().flat_map(|table| &table.exclude);
        selection.walk.exclude.extend(patterns.cloned());
        OldObjects::read(&selection).map(Some)
    }

    fn skip_reason(&self, meta: &TypeMeta) -> Option<&'static str> {
        if self.only.is_some_and(|is_judged| !is_judged(meta)) {
            return Some("the command does not use its kind");
        }
        meta.is_among(&self.skip).then_some("--skip names its kind")
    }

    fn treatment(&self, meta: &TypeMeta, schemas: &InputSchemas) -> Treatment {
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
