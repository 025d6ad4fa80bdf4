//! From a command's options to a [`Check`].

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use kubemodel_catalog::{AdmissionObjects, ServerFlags, Url};
use kubemodel_check::{Ignores, Settings, TypeMeta};
use kubemodel_files::normalize;
use kubemodel_render::{Checkout, Renderer, Rendering};
use kubemodel_validate::{Apply, Options};

use super::built::{self, Built};
use super::known::Known;
use super::sides::Sides;
use super::{Check, CheckOptions, ProjectFolder};
use crate::manifests::{Input, InputError, OldObjects};
use crate::{Error, Schemas, Workspace};

const RENDER_TIMEOUT: Duration = Duration::from_secs(120);

impl Workspace {
    /// Reads the input, and the schemas of the kinds that it uses. It builds the roots if it is asked to.
    pub fn check(&self, mut options: CheckOptions) -> Result<Check, Error> {
        let project = self.project().map(ProjectFolder::new).transpose()?;
        if let Some(project) = &project {
            options.fill_from(project);
        }
        if options.paths.is_empty() {
            return Err(InputError::NoPaths.into());
        }
        options.schemas.server_flags = true;
        let sides = Sides::new(&options, project.as_ref())?;
        let input = Input::start(sides.new.selection.clone());
        let schemas = self.load(&options.schemas)?;
        let mut input = input()?;
        let old = sides
            .old
            .as_ref()
            .map(|side| OldObjects::read(&side.selection));
        let mut old = old.transpose()?;

        let (mut rendering, mut old_rendering, mut renderer) = (None, None, None);
        if options.render == Some(true) {
            let api_versions = schemas.api_versions(input.definitions());
            let renderer = renderer.insert(self.renderer(
                &options,
                project.as_ref(),
                &sides.new.checkouts,
                api_versions,
            )?);
            let render = |input: &mut Input, checkouts: &[Checkout], is_old| {
                let files: Vec<_> = input.files().map(PathBuf::from).collect();
                let rendering = renderer.render(checkouts, &files, is_old);
                self.observer.rendered(0, 0);
                rendering
                    .inspect(|it| input.built_files.clone_from(&it.built_files))
                    .map(Arc::new)
            };
            rendering = Some(render(&mut input, &sides.new.checkouts, false)?);
            let old_side = old.as_mut().zip(sides.old.as_ref());
            old_rendering = old_side
                .map(|(old, side)| render(&mut old.input, &side.checkouts, true))
                .transpose()?;
        }

        let mut check = self.assemble(&options, project.as_ref(), input, schemas, rendering)?;
        if options.schemas.cluster && options.has_admission() {
            check.live = Arc::new(AdmissionObjects::read(options.schemas.context.as_deref())?);
            check
                .live
                .warnings
                .iter()
                .for_each(|it| self.observer.warning(it));
        }
        if options.new_only {
            let side = sides.old.as_ref().ok_or(Error::NoOldSide)?;
            let mut input = Input::read(&side.selection)?;
            input.built_files.extend(
                old_rendering
                    .iter()
                    .flat_map(|it| it.built_files.iter().cloned()),
            );
            let mut before = self.assemble(
                &options,
                project.as_ref(),
                input,
                self.load(&options.schemas)?,
                old_rendering.clone(),
            )?;
            before.live = Arc::clone(&check.live);
            before.checkouts.clone_from(&side.checkouts);
            check.known = Some(Known::of(&before, &sides.new.checkouts)?);
        }
        if let (Some(built), Some(old)) = (&mut check.built, old_rendering) {
            built.set_old(old);
        }
        Ok(Check {
            old,
            project,
            checkouts: sides.new.checkouts,
            _temporary: (sides.revision, renderer),
            ..check
        })
    }

    /// A check of one side, as if it were new.
    fn assemble(
        &self,
        options: &CheckOptions,
        project: Option<&ProjectFolder>,
        input: Input,
        schemas: Schemas<'_>,
        rendering: Option<Arc<Rendering>>,
    ) -> Result<Check, Error> {
        let mut types: Vec<TypeMeta> = input.types().cloned().collect();
        let mut definitions = input.definitions();
        let roots = rendering.as_ref().map_or(&[][..], |it| &it.roots);
        let defined: Vec<_> = roots.iter().map(built::definitions).collect();
        definitions.kinds.extend(defined.iter().flatten().cloned());
        types.extend(roots.iter().flat_map(built::types));
        types.sort();
        types.dedup();
        let needed = types
            .iter()
            .filter(|meta| options.skip_reason(meta).is_none());
        let needed = needed.map(|meta| (meta.api_version.as_str(), meta.kind.as_str()));
        let schemas = schemas.for_input(definitions, needed)?;

        let flags = self.server_flags(project, options);
        let treatment = |meta: &TypeMeta| (meta.clone(), options.treatment(meta, &schemas));
        let settings = Settings {
            options: Options {
                version: schemas.registry.version(),
                feature_gates: flags.feature_gates,
                runtime_config: flags.runtime_config,
                apply: options.apply.unwrap_or(Apply::Either),
                field_manager: options.field_manager.clone(),
                controller_rules: options.controller_rules.unwrap_or(true),
                admission: options.has_admission(),
                pod_security: options.pod_security,
                references: options.has_references(),
                ..Options::default()
            },
            treatments: types.iter().map(treatment).collect(),
            literal: options.literal.unwrap_or(false),
            ignores: Some(project.map_or(Ok(Ignores::default()), ProjectFolder::ignores)?),
            ..Settings::default()
        };
        // `--crd` wins over every CRD of the input.
        let defined = if options.schemas.crds.is_empty() {
            defined
        } else {
            Vec::new()
        };
        Ok(Check {
            built: rendering.map(|it| Built::new(it, defined)),
            sources: Some((options.clone(), schemas)),
            completions: Some(OnceLock::new()),
            ..Check::new(input, settings)
        })
    }

    fn renderer(
        &self,
        options: &CheckOptions,
        project: Option<&ProjectFolder>,
        checkouts: &[Checkout],
        api_versions: Vec<String>,
    ) -> Result<Renderer, Error> {
        let (store, observer) = (Arc::clone(self.store()?), Arc::clone(&self.observer));
        // A folder in the checkout must be found on the old side too.
        let from_top = |folder: PathBuf| {
            let real = folder.canonicalize().unwrap_or_else(|_| normalize(&folder));
            let inside = checkouts
                .first()
                .and_then(|it| real.strip_prefix(&it.top).ok());
            inside.unwrap_or(&real).to_owned()
        };
        let repositories = project.into_iter().flat_map(ProjectFolder::repositories);
        let options = kubemodel_render::Options {
            version: self.version(),
            api_versions,
            repositories: repositories
                .map(|(address, folder)| (address, from_top(folder)))
                .collect(),
            fetch_remote: options.fetch_remote && !self.options.offline,
            cache: normalize(&store.cache_folder().join("remote")),
            get: Box::new(move |address| {
                let url: Url = address.parse().map_err(|_| "it is no address".to_owned())?;
                store.download_url(&url).map_err(|error| error.to_string())
            }),
            builds: options.builds.clone(),
            time_limit: options.render_timeout.unwrap_or(RENDER_TIMEOUT),
            jobs: options.selection(&[]).jobs.get(),
            progress: Box::new(move |done, known| observer.rendered(done, known)),
        };
        Ok(Renderer::new(options, checkouts)?)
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
