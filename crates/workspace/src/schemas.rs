//! Which schema wins.
//!
//! Where two sources have the same version of a kind, the later in this list wins:
//!
//! 1. The built-in kinds and the bundled families, which every [`Registry`] has.
//! 2. The project's sources in their order, or the cluster instead.
//! 3. `--package`, and then the SOURCE arguments.
//! 4. The CRDs in the input.
//! 5. `--crd`.
//!
//! `--fetch` replaces nothing: it adds only kinds that none of these has.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use kubemodel_catalog::{COLLECTION, Detail, PackagedKind, Tier};
use kubemodel_check::Treatment;
use kubemodel_schema::{Kind, LazyKind, Registry, SchemaSet};

use crate::sources::{self, Cluster, ProjectSources, Remotes, Source};
use crate::{Error, Workspace};

/// Where a command takes schemas from, besides the project.
#[derive(Clone, Debug, Default)]
pub struct SchemaOptions {
    /// Whether to use the cluster in the kubeconfig instead of the project.
    pub cluster: bool,
    /// The kubeconfig context of that cluster, if not the current one.
    pub context: Option<String>,
    /// Whether to read that cluster's feature gates and APIs too, as a verdict needs.
    pub server_flags: bool,
    /// Packages of the catalog, each as `NAME` or `NAME@REF`.
    pub packages: Vec<String>,
    /// SOURCE arguments, as [`Workspace::read`] takes them.
    pub sources: Vec<String>,
    /// Files, folders, addresses or `-`, whose kinds win over all others.
    pub crds: Vec<PathBuf>,
    /// Whether to download the packages that have the kinds which no other source has.
    pub fetch: bool,
    /// Whether to leave out the project's sources.
    pub without_project: bool,
    /// Whether the kinds need their descriptions, which takes longer and changes no verdict.
    pub descriptions: bool,
}

/// The kinds of all sources but the input, ranked.
pub struct Schemas<'a> {
    workspace: &'a Workspace,
    fetch: bool,
    detail: Detail,
    /// The kinds that the input's CRDs replace.
    registry: Registry,
    /// The kinds that replace the input's CRDs.
    overrides: Vec<LazyKind>,
}

/// The schemas of one input.
pub struct InputSchemas {
    /// Every kind, from whichever source wins.
    pub registry: Registry,
    /// The kinds that `--fetch` chose.
    fetched: Vec<PackagedKind>,
}

impl SchemaOptions {
    /// The names of the catalog's packages among the sources.
    pub fn package_names(&self) -> Result<Vec<String>, Error> {
        let sources = self.ranked_sources()?;
        Ok(sources.iter().flat_map(|it| it.package_names()).collect())
    }

    /// The sources that the options name, but for `crds`, the weakest first.
    fn ranked_sources(&self) -> Result<Vec<Box<dyn Source>>, Error> {
        let mut ranked: Vec<Box<dyn Source>> = Vec::new();
        if self.cluster {
            let context = self.context.clone();
            let with_flags = self.server_flags;
            ranked.push(Box::new(Cluster {
                context,
                with_flags,
            }));
        }
        ranked.push(Box::new(Remotes::packages(&self.packages)?));
        for argument in &self.sources {
            ranked.push(sources::of_argument(argument)?);
        }
        Ok(ranked)
    }
}

impl Workspace {
    /// Lists the kinds of the project and of the sources in `options`. This does not need the
    /// input, so the input can be read meanwhile.
    pub fn load(&self, options: &SchemaOptions) -> Result<Schemas<'_>, Error> {
        let detail = match options.descriptions {
            true => Detail::WithDescriptions,
            false => Detail::Compact,
        };
        let mut ranked = options.ranked_sources()?;
        if !options.cluster && !options.without_project {
            ranked.insert(0, Box::new(ProjectSources));
        }
        let (mut kinds, mut overrides) = (Vec::new(), Vec::new());
        for source in ranked {
            kinds.extend(source.list(self, detail)?);
        }
        for path in &options.crds {
            overrides.extend(sources::of_path_or_address(path)?.list(self, detail)?);
        }
        if overrides.is_empty() && !options.crds.is_empty() {
            return Err(Error::NoKindInCrds);
        }
        let mut registry = Registry::new(self.version());
        registry.add_lazy(kinds);
        Ok(Schemas {
            workspace: self,
            fetch: options.fetch,
            detail,
            registry,
            overrides,
        })
    }

    /// Reads all that the sources in `options` declare, without the project's.
    pub fn read_given(&self, options: &SchemaOptions) -> Result<SchemaSet, Error> {
        let mut ranked = options.ranked_sources()?;
        for path in &options.crds {
            ranked.push(sources::of_path_or_address(path)?);
        }
        ranked.iter().map(|source| source.read(self)).collect()
    }

    /// Reads all that one SOURCE argument declares: `kubernetes[@X.Y]`, a bundled family, a package
    /// as `NAME[@REF]`, an address, a file, a folder or `-`.
    pub fn read(&self, source: &str) -> Result<SchemaSet, Error> {
        sources::of_argument(source)?.read(self)
    }
}

impl Schemas<'_> {
    /// Every known API with these `definitions`, as a chart may ask for it: with its kind and without.
    pub(crate) fn api_versions(&self, definitions: SchemaSet) -> Vec<String> {
        let mut registry = self.registry.clone();
        registry.add(definitions);
        let overrides = self
            .overrides
            .iter()
            .map(|it| (it.names.api_version(), it.names.name.to_string()));
        let both =
            |(api_version, kind): (String, String)| [format!("{api_version}/{kind}"), api_version];
        let sorted: BTreeSet<_> = registry
            .identities()
            .into_iter()
            .chain(overrides)
            .flat_map(both)
            .collect();
        sorted.into_iter().collect()
    }

    /// The registry for a command that has no input.
    pub fn registry(mut self) -> Registry {
        self.registry.add_lazy(self.overrides);
        self.registry
    }

    /// The registry for a command that asks about the kind, plural or short name `name`, in an
    /// `api_version` that may be just a group.
    pub fn for_name(self, name: &str, api_version: Option<&str>) -> Result<Registry, Error> {
        let (workspace, fetch, detail) = (self.workspace, self.fetch, self.detail);
        let mut registry = self.registry();
        let is_meant = |kind: &Arc<Kind>| {
            api_version.is_none_or(|asked| asked.split('/').next() == Some(&kind.group))
        };
        if fetch && !registry.kinds_called(name)?.iter().any(is_meant) {
            let chosen = sources::choose_by_name(name, api_version)?;
            registry.add_lazy(sources::fetch(workspace, &registry, &chosen, detail)?);
        }
        Ok(registry)
    }

    /// The schemas for an input that declares `definitions` and has objects of `types`, each an
    /// `apiVersion` and a `kind`. They are read now, so that a failure stops the command before it
    /// reports anything.
    pub fn for_input<'t>(
        mut self,
        definitions: SchemaSet,
        types: impl IntoIterator<Item = (&'t str, &'t str)>,
    ) -> Result<InputSchemas, Error> {
        let (workspace, fetch, detail) = (self.workspace, self.fetch, self.detail);
        let types: Vec<_> = types.into_iter().collect();
        self.registry.add(definitions);
        let (mut registry, mut fetched) = (self.registry(), Vec::new());
        if fetch {
            fetched = sources::choose_packages(&registry, &types);
            registry.add_lazy(sources::fetch(workspace, &registry, &fetched, detail)?);
        }
        let read = |&(api_version, kind): &(&str, &str)| {
            Ok::<_, Error>(registry.lookup(api_version, kind).map(drop)?)
        };
        match workspace.store_in_use() {
            Some(store) => store.read_each(&types, read)?,
            None => types.iter().try_for_each(read)?,
        }
        Ok(InputSchemas { registry, fetched })
    }
}

impl InputSchemas {
    /// How to judge the objects of a kind that the registry has.
    pub fn treatment_of(&self, kind: Arc<Kind>) -> Treatment {
        let is_its_copy = |it: &&PackagedKind| {
            it.tier == Tier::SecondHand
                && kind.name == it.kind
                && kind.api_version() == it.api_version
        };
        match self.fetched.iter().find(is_its_copy) {
            Some(PackagedKind { package, .. }) => Treatment::SecondHand {
                kind,
                source: format!("the second-hand package {package} from {COLLECTION}"),
            },
            None => Treatment::Check(kind),
        }
    }
}
