//! The builder that the command line and build scripts share.

use std::path::{Path, PathBuf};

use kubemodel_schema::{SchemaSet, bundled};

use crate::output::{Changes, Files, Folder};
use crate::plan::{Choices, Plan};
use crate::type_names::TypeNames;
use crate::{Error, go, json_schema, rust, typescript};

/// What to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// A Rust module that needs only the `kubemodel` crate.
    Rust,
    /// An npm package of ES modules with their declarations, which needs no build step.
    TypeScript,
    /// Strict JSON Schemas, for editors and for kubeconform.
    JsonSchema,
}

impl Language {
    /// Every language.
    pub const ALL: &[Self] = &[Self::Rust, Self::TypeScript, Self::JsonSchema];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rust => "rust",
            Self::TypeScript => "typescript",
            Self::JsonSchema => "json-schema",
        }
    }
}

/// Generates models from schemas.
///
/// Its options are named as in `kubemodel.toml`. Where two sources declare the same kind, the later one wins.
#[derive(Clone, Debug)]
#[must_use = "nothing is generated until `write` is called"]
pub struct Generator {
    language: Language,
    sources: Vec<Source>,
    choices: Choices,
    go_sources: Vec<PathBuf>,
    family: Option<String>,
    package_name: Option<String>,
    rust: rust::Options,
}

#[derive(Clone, Debug)]
enum Source {
    Path(PathBuf),
    Text { name: String, bytes: Vec<u8> },
    Bundled(String),
    Read(SchemaSet),
}

impl Generator {
    /// A generator of `language` with no sources yet.
    pub fn new(language: Language) -> Self {
        Self {
            language,
            sources: Vec::new(),
            choices: Choices::default(),
            go_sources: Vec::new(),
            family: None,
            package_name: None,
            rust: rust::Options::default(),
        }
    }

    /// Adds a file of CRDs or OpenAPI, or a folder of such files.
    pub fn source(self, path: impl Into<PathBuf>) -> Self {
        self.with(Source::Path(path.into()))
    }

    /// Adds CRDs or OpenAPI held in memory; errors call them `name`.
    pub fn source_text(self, name: impl Into<String>, text: impl Into<Vec<u8>>) -> Self {
        self.with(Source::Text {
            name: name.into(),
            bytes: text.into(),
        })
    }

    /// Adds a family that ships with kubemodel, such as `argo-rollouts`.
    pub fn bundled(self, family: impl Into<String>) -> Self {
        self.with(Source::Bundled(family.into()))
    }

    /// Not public API: adds schemas that kubemodel's own tools have read.
    #[doc(hidden)]
    pub fn __schemas(self, set: SchemaSet) -> Self {
        self.with(Source::Read(set))
    }

    /// Not public API: adds the names that the catalog has recorded for a package.
    #[doc(hidden)]
    pub fn __type_names(mut self, names: TypeNames) -> Self {
        self.choices.type_names.push(names.into());
        self
    }

    /// Not public API: generates one family's folder of the `kubemodel` crate.
    #[doc(hidden)]
    pub fn __family(family: &str) -> Self {
        Self {
            family: Some(family.to_owned()),
            ..Self::new(Language::Rust).bundled(family)
        }
    }

    /// Generates this kind, and leaves out the kinds that are not named. This changes no type's name.
    pub fn kind(mut self, kind: impl Into<String>) -> Self {
        self.choices.filter.kinds.push(kind.into());
        self
    }

    /// Generates the kinds of this API group, and leaves out the groups that are not named.
    pub fn group(mut self, group: impl Into<String>) -> Self {
        self.choices.filter.groups.push(group.into());
        self
    }

    /// Generates this version of each kind, and leaves out those that are not named. It is one such
    /// as `v1` or `example.com/v1`, or `served`, or `preferred` for the one that kubectl would use.
    pub fn api_version(mut self, version: impl Into<String>) -> Self {
        self.choices.filter.versions.push(version.into());
        self
    }

    /// Chooses the edition of generated Rust, which is 1 by default. Edition 2 adds methods and
    /// impls, which could collide with ones that a program has written for itself.
    pub fn edition(mut self, edition: u16) -> Self {
        self.rust.edition = edition;
        self
    }

    /// Whether to add the Rust module `partial`, in which every field is optional, for patches. It
    /// needs the feature `partial` of `kubemodel`.
    pub fn partial(mut self, partial: bool) -> Self {
        self.rust.partial = partial;
        self
    }

    /// Derives a trait for every Rust struct and enum. `Eq` and `Hash` work whatever the fields are.
    pub fn derive(mut self, path: impl Into<String>) -> Self {
        self.rust.derives.push(path.into());
        self
    }

    /// Gives the field at `place`, or its items, a Rust type of yours, such as `crate::Schedule`.
    /// That needs `Clone`, `Debug`, `PartialEq`, `Serialize` and `Deserialize`.
    pub fn rust_type(mut self, place: impl Into<String>, path: impl Into<String>) -> Self {
        self.choices.rust_types.push((place.into(), path.into()));
        self
    }

    /// Whether to recognise a copy of a Kubernetes type under any field name. By default some, such
    /// as `SecretKeySelector`, are recognised only under a name that says what they are.
    pub fn reuse_by_shape(mut self, by_shape: bool) -> Self {
        self.choices.reuse_by_shape = by_shape;
        self
    }

    /// Names the type at `place`, such as `Rollout.spec.strategy.canary.steps`, and exports it
    /// beside its kind. With `group/version/` before it, `place` means one version only.
    pub fn rename(mut self, place: impl Into<String>, name: impl Into<String>) -> Self {
        self.choices.hints.renames.push((place.into(), name.into()));
        self
    }

    /// Takes the names of nested types, and docs, from the Go API types in or under `folder`.
    /// No Go toolchain is needed. [`rename`](Self::rename) takes precedence.
    pub fn go_src(mut self, folder: impl Into<PathBuf>) -> Self {
        self.go_sources.push(folder.into());
        self
    }

    /// Whether copies of Kubernetes' own types become those types. They do by default.
    pub fn reuse(mut self, reuse: bool) -> Self {
        self.choices.own_built_ins = !reuse;
        self
    }

    /// Names the npm package, which is otherwise `models`. Only TypeScript has a use for it.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.package_name = Some(name.into());
        self
    }

    /// Brings `folder` up to date. It writes only what changed, removes its own stale files and
    /// touches no others.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<Changes, Error> {
        Folder::open(folder.as_ref(), self.language.name())?.write(&self.files()?)
    }

    /// Tells what [`write`](Self::write) would change, and changes nothing.
    pub fn check(&self, folder: impl AsRef<Path>) -> Result<Changes, Error> {
        Folder::open(folder.as_ref(), self.language.name())?.compare(&self.files()?)
    }

    /// For build scripts: writes into `$OUT_DIR/name`, and has Cargo watch the sources.
    pub fn write_to_out_dir(&self, name: &str) -> Result<Changes, Error> {
        let out_dir = std::env::var_os("OUT_DIR").ok_or_else(|| {
            Error::new("OUT_DIR is not set: outside a build script, call `write`")
        })?;
        for source in &self.sources {
            if let Source::Path(path) = source {
                println!("cargo::rerun-if-changed={}", path.display());
            }
        }
        for folder in &self.go_sources {
            println!("cargo::rerun-if-changed={}", folder.display());
        }
        self.write(Path::new(&out_dir).join(name))
    }

    fn with(mut self, source: Source) -> Self {
        self.sources.push(source);
        self
    }

    /// Reads the sources, and completes the choices from them.
    pub(crate) fn read(&self) -> Result<(SchemaSet, Choices), Error> {
        let set: SchemaSet = self
            .sources
            .iter()
            .map(Source::read)
            .collect::<Result<_, _>>()?;
        let mut choices = self.choices.clone();
        choices.filter.resolve_versions(&set)?;
        if !self.go_sources.is_empty() {
            let (hints, names) = go::read(&self.go_sources, &set)?;
            choices.hints.suggestions = hints;
            choices.type_names.push(names.into());
        }
        Ok((set, choices))
    }

    fn files(&self) -> Result<Files, Error> {
        let (set, choices) = self.read()?;
        match self.language {
            Language::TypeScript => typescript::files(&set, &choices, self.package_name.as_deref()),
            Language::JsonSchema => json_schema::files(&choices.filter.select(&set)?),
            Language::Rust => match &self.family {
                Some(family) => Ok(rust::family_files(&Plan::new(&set, &choices)?, family)),
                None => rust::files(&set, &choices, &self.rust),
            },
        }
    }
}

impl Source {
    fn read(&self) -> Result<SchemaSet, Error> {
        match self {
            Self::Path(path) => kubemodel_files::read_schemas(path).map_err(Error::in_source),
            Self::Text { name, bytes } => SchemaSet::read(name, bytes).map_err(Error::in_source),
            Self::Bundled(name) => bundled::family(name).ok_or_else(|| {
                let known = bundled::NAMES.join(", ");
                Error::new(format!(
                    "no family {name:?} is bundled: choose from {known}"
                ))
            }),
            Self::Read(set) => Ok(set.clone()),
        }
    }
}
