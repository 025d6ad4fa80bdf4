//! A project: `kubemodel.toml`, which people write, and `kubemodel.lock` beside it.

mod edit;
mod lock;
mod manifest;
mod output;
mod source;
mod text_file;

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use kubemodel_schema::{KubernetesVersion, SchemaSet};

pub use self::lock::Lock;
pub use self::manifest::Manifest;
pub use self::output::{Language, Output};
pub use self::source::Source;
use self::text_file::TextFile;
use crate::{Error, Freshness, Remote, Resolved, Store};

/// A project's two files. Changes stay in memory until [`save`](Self::save).
#[derive(Debug)]
pub struct Project {
    text: String,
    manifest: Manifest,
    manifest_file: TextFile,
    lock: Lock,
    lock_file: TextFile,
    _hold: Option<File>,
}

impl Project {
    /// The name of a project's file.
    pub const FILE: &str = "kubemodel.toml";

    /// The project file in the current folder, or in the nearest above it, as a relative path.
    pub fn find() -> Option<PathBuf> {
        let depth = std::env::current_dir().ok()?.ancestors().count();
        let folders = std::iter::successors(Some(PathBuf::new()), |folder| Some(folder.join("..")));
        let mut files = folders.take(depth).map(|folder| folder.join(Self::FILE));
        files.find(|file| file.is_file())
    }

    /// Reads the project in `file`, which must exist.
    pub fn open(file: &Path) -> Result<Self, Error> {
        std::fs::metadata(file).map_err(Error::io("read", file))?;
        Self::read(file, None)
    }

    /// Reads the project in `file`, or begins one, and keeps other processes from editing it.
    pub fn edit(file: &Path, store: &Store) -> Result<Self, Error> {
        let hold = store.hold(&Path::new(".").join(folder_of(file)))?;
        Self::read(file, Some(hold))
    }

    fn read(file: &Path, hold: Option<File>) -> Result<Self, Error> {
        let manifest_file = TextFile::read(file.to_owned())?;
        let text = manifest_file
            .text()
            .unwrap_or_else(|| template(folder_of(file)));
        let manifest = Manifest::parse(file, &text)?;
        let lock_file = TextFile::read(file.with_extension("lock"))?;
        let lock = lock_file
            .text()
            .map(|text| Lock::parse(&lock_file.path, &text));
        Ok(Self {
            text,
            manifest,
            manifest_file,
            lock: lock.transpose()?.unwrap_or_default(),
            lock_file,
            _hold: hold,
        })
    }

    /// The path of `kubemodel.toml`.
    pub fn file(&self) -> &Path {
        &self.manifest_file.path
    }

    /// Where `path`, as the project file has it, leads from the current folder.
    pub fn locate(&self, path: &Path) -> PathBuf {
        folder_of(self.file()).join(path)
    }

    /// What `kubemodel.toml` says.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// What `kubemodel.lock` says.
    pub fn lock(&self) -> &Lock {
        &self.lock
    }

    /// The name that `source` has or would get: that of an equal source, or of the same package,
    /// or else a free one.
    pub fn name_for(&self, source: &Source) -> String {
        let mut sources = self.manifest.sources.iter();
        if let Some((name, _)) = sources.find(|(_, known)| known.is_version_of(source)) {
            return name.clone();
        }
        let natural = source.natural_name();
        let numbered = (2..).map(|number| format!("{natural}-{number}"));
        let mut names = [natural.clone()].into_iter().chain(numbered);
        names
            .find(|name| self.manifest.source(name).is_none())
            .unwrap_or_default()
    }

    /// Adds the source `name`, or changes it. The same package keeps its `refs`.
    pub fn set_source(&mut self, name: &str, mut source: Source) -> Result<(), Error> {
        let old = self.manifest.source(name).and_then(Source::remote);
        if let (Some(Remote::Package(old)), Source::Remote(Remote::Package(new))) =
            (old, &mut source)
            && old.name == new.name
        {
            new.refs.clone_from(&old.refs);
        }
        self.set_text(edit::set_source(&self.text, name, &source))
    }

    /// Removes the source `name`, unless an output names it.
    pub fn remove_source(&mut self, name: &str) -> Result<(), Error> {
        self.manifest.require_source(name).map_err(Error::Invalid)?;
        let names_it = |output: &&Output| output.sources.iter().flatten().any(|it| it == name);
        if let Some(output) = self.manifest.outputs.iter().find(names_it) {
            return Err(Error::Invalid(format!(
                "in {}, the output {} has {name:?} in its `sources`: take it out there first",
                self.file().display(),
                output.out.display()
            )));
        }
        self.set_text(edit::remove_source(&self.text, name))
    }

    fn set_text(&mut self, edited: Result<String, toml_edit::TomlError>) -> Result<(), Error> {
        let text = edited.map_err(|error| Error::Invalid(error.to_string()))?;
        self.manifest = Manifest::parse(self.file(), &text)?;
        self.text = text;
        Ok(())
    }

    /// The names of the remote sources that the lock does not pin as the project file asks.
    pub fn unlocked(&self) -> Vec<String> {
        let is_unlocked = |name: &str, remote| self.lock.get(name, remote).is_none();
        let sources = self.manifest.sources.iter();
        let unlocked =
            sources.filter(|(name, source)| source.remote().is_some_and(|r| is_unlocked(name, r)));
        unlocked.map(|(name, _)| name.clone()).collect()
    }

    /// Resolves the remote sources among `names` anew, and gives their schemas by name.
    pub fn pin(
        &mut self,
        names: &[String],
        store: &Store,
    ) -> Result<BTreeMap<String, SchemaSet>, Error> {
        let mut entries = BTreeMap::new();
        for name in names {
            let source = self.manifest.require_source(name).map_err(Error::Invalid)?;
            if let Some(remote) = source.remote() {
                entries.insert(name.clone(), store.resolve(remote, Freshness::Latest)?);
            }
        }
        let sets = store.load(&entries.values().collect::<Vec<_>>())?;
        let schemas = entries.keys().cloned().zip(sets).collect();
        self.lock.0.extend(entries);
        Ok(schemas)
    }

    /// What the source `name` is pinned to, if it is remote and the lock is up to date.
    pub fn pinned(&self, name: &str) -> Option<&Resolved> {
        self.lock.get(name, self.manifest.source(name)?.remote()?)
    }

    /// Writes the files that have changed. The lock goes first: an entry too many does no harm.
    pub fn save(&mut self) -> Result<(), Error> {
        let is_remote = |name: &str| {
            self.manifest
                .source(name)
                .and_then(Source::remote)
                .is_some()
        };
        self.lock.0.retain(|name, _| is_remote(name));
        let lock = self.lock.to_toml(self.lock_file.text().as_deref());
        self.lock_file.save(&lock)?;
        self.manifest_file.save(&self.text)
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// A new project file, with an output that suits what else `folder` holds.
fn template(folder: &Path) -> String {
    let has = |file: &str| folder.join(file).exists();
    let (language, out) = match has("package.json") && !has("Cargo.toml") {
        true => (Language::Typescript, "models"),
        false => (Language::Rust, "src/models"),
    };
    format!(
        "format = {}\nkubernetes-version = \"{}\"\n\n[sources]\n\n\
         # What `kubemodel generate` writes.\n[[output]]\nlang = \"{}\"\nout = \"{out}\"\n",
        manifest::FORMAT,
        KubernetesVersion::DEFAULT,
        language.name(),
    )
}
