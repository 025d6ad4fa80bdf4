//! Changing a project, so that no failure and no other process loses a source or a pin.

use std::fs::File;
use std::path::Path;

use kubemodel_schema::KubernetesVersion;

use super::manifest::FORMAT;
use super::text_file::{Draft, TextFile};
use super::{Language, Lock, Manifest, Output, Project, Source, edit, folder_of};
use crate::{Error, Freshness, Remote, Resolved, Store};

/// A project that no other process can edit. Changes stay in memory until [`save`](Self::save).
#[derive(Debug)]
pub struct Editor {
    /// The project with the changes so far.
    project: Project,
    /// The text of `kubemodel.toml` with those changes.
    text: String,
    /// The remote sources that were pinned when the project was read.
    pinned_before: Vec<(String, Remote)>,
    _exclusive: File,
}

impl Editor {
    /// Waits until no other process edits the project in `file`, and then reads it or begins it.
    pub fn open(file: &Path, store: &Store) -> Result<Self, Error> {
        let exclusive = lock_folder(file, store)?;
        let manifest_file = TextFile::read(file.to_owned())?;
        let text = (manifest_file.text()).unwrap_or_else(|| template(folder_of(file)));
        Self::new(manifest_file, text, exclusive)
    }

    /// Begins a project in `file` that checks its own folder and has no output.
    pub fn begin_for_validation(file: &Path, store: &Store) -> Result<Self, Error> {
        let exclusive = lock_folder(file, store)?;
        let manifest_file = TextFile::read(file.to_owned())?;
        if manifest_file.text().is_some() {
            return Err(Error::Invalid(format!(
                "{} exists already: `kubemodel add` adds a package to it",
                file.display()
            )));
        }
        let table = "# What `kubemodel validate` checks.\n[validate]\npaths = [\".\"]\n";
        Self::new(manifest_file, first_lines() + table, exclusive)
    }

    fn new(manifest_file: TextFile, text: String, exclusive: File) -> Result<Self, Error> {
        let project = Project::new(manifest_file, &text)?;
        let lock = project.lock()?;
        let pinned = project
            .remotes()
            .filter(|it| lock.get(it.0, it.1).is_some());
        let pinned = pinned.map(|(name, remote)| (name.to_owned(), remote.clone()));
        let mut editor = Self {
            pinned_before: pinned.collect(),
            project,
            text,
            _exclusive: exclusive,
        };
        editor.recover_pins()?;
        Ok(editor)
    }

    /// Reads the project in `file` at a moment when no other process is changing it.
    pub fn read_between_edits(file: &Path, store: &Store) -> Result<Project, Error> {
        let _exclusive = lock_folder(file, store)?;
        Project::open(file)
    }

    /// A process that was killed between its two renames has left its pins in the lock's draft.
    fn recover_pins(&mut self) -> Result<(), Error> {
        let lock_file = &self.project.lock_file;
        let draft = lock_file.abandoned_draft();
        let Some(Ok(mut draft)) = draft.map(|text| Lock::parse(&lock_file.path, &text)) else {
            return Ok(());
        };
        let unlocked = self.project.unlocked()?;
        let is_wanted = |name: &str, remote: Remote| {
            unlocked.iter().any(|it| it == name)
                && self.project.remotes().any(|it| it == (name, &remote))
        };
        draft
            .0
            .retain(|name, pinned| is_wanted(name, pinned.remote()));
        self.change_lock(|lock| lock.0.extend(draft.0))
    }

    /// The project with the changes so far.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The name that `source` has or would get: that of an equal source, or of the same package,
    /// or else a free one.
    pub fn name_for(&self, source: &Source) -> String {
        let mut sources = self.project.manifest.sources.iter();
        if let Some((name, _)) = sources.find(|(_, known)| known.is_version_of(source)) {
            return name.clone();
        }
        let natural = source.natural_name();
        let numbered = (2..).map(|number| format!("{natural}-{number}"));
        let mut names = [natural.clone()].into_iter().chain(numbered);
        names
            .find(|name| self.project.manifest.source(name).is_none())
            .unwrap_or_default()
    }

    /// Adds the source `name`, or changes it. The same package keeps its `refs`.
    pub fn set_source(&mut self, name: &str, mut source: Source) -> Result<(), Error> {
        let old = self.project.manifest.source(name).and_then(Source::remote);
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
        self.project
            .manifest
            .require_source(name)
            .map_err(Error::Invalid)?;
        let names_it = |output: &&Output| output.sources.iter().flatten().any(|it| it == name);
        if let Some(output) = self.project.manifest.outputs.iter().find(names_it) {
            return Err(Error::Invalid(format!(
                "in {}, the output {} has {name:?} in its `sources`: remove it there first",
                self.project.file().display(),
                output.out.display()
            )));
        }
        self.set_text(edit::remove_source(&self.text, name))
    }

    fn set_text(&mut self, edited: Result<String, toml_edit::TomlError>) -> Result<(), Error> {
        let text = edited.map_err(|error| Error::Invalid(error.to_string()))?;
        self.project.manifest = Manifest::parse(self.project.file(), &text)?;
        self.text = text;
        Ok(())
    }

    /// Resolves the remote sources among `names` again, and puts their files and their indexes in
    /// the cache, so that the project then works offline.
    pub fn pin(&mut self, names: &[String], store: &Store) -> Result<(), Error> {
        let entries = self.resolve(names, store)?;
        store.build_indexes(&Vec::from_iter(entries.iter().map(|(_, pinned)| pinned)))?;
        self.change_lock(|lock| lock.0.extend(entries))
    }

    /// Pins the sources that the lock lacks, and leaves their files until they are needed.
    pub fn pin_without_files(&mut self, store: &Store) -> Result<(), Error> {
        let entries = self.resolve(&self.project.unlocked()?, store)?;
        self.change_lock(|lock| lock.0.extend(entries))
    }

    fn resolve(&self, names: &[String], store: &Store) -> Result<Vec<(String, Resolved)>, Error> {
        let mut entries = Vec::new();
        for name in names {
            let source = self.project.manifest.require_source(name);
            if let Some(remote) = source.map_err(Error::Invalid)?.remote() {
                entries.push((name.clone(), store.resolve(remote, Freshness::Latest)?));
            }
        }
        Ok(entries)
    }

    /// [`pin`](Self::pin)s the sources that the lock lacks.
    pub fn pin_unlocked(&mut self, store: &Store) -> Result<(), Error> {
        self.pin(&self.project.unlocked()?, store)
    }

    fn change_lock(&mut self, change: impl FnOnce(&mut Lock)) -> Result<(), Error> {
        let mut lock = self.project.lock()?.clone();
        change(&mut lock);
        self.project.lock = lock.into();
        Ok(())
    }

    /// Writes the files that have changed: both, or if that fails, neither.
    pub fn save(self) -> Result<Project, Error> {
        let mut project = self.project;
        let mut lock = project.lock()?.clone();
        lock.0
            .retain(|name, _| project.remotes().any(|it| it.0 == name));
        let lock_text = lock.to_toml(project.lock_file.text().as_deref());
        let mut drafts = [
            project.manifest_file.draft(&self.text)?,
            project.lock_file.draft(&lock_text)?,
        ];
        // If the process is killed between the two renames, the pins must still be there. So the
        // lock goes first unless it drops a pin that the old project file needs.
        let is_kept = |(name, remote): &(String, Remote)| lock.get(name, remote).is_some();
        if self.pinned_before.iter().all(is_kept) {
            drafts.reverse();
        }
        Draft::commit_all(drafts.into_iter().flatten())?;
        project.lock = lock.into();
        Ok(project)
    }
}

/// Waits until no other process has locked the project's folder, and locks it while the result
/// lives. Where a folder cannot be locked, as on Windows, a file in the cache stands for it.
fn lock_folder(file: &Path, store: &Store) -> Result<File, Error> {
    let folder = Path::new(".").join(folder_of(file));
    let locked = File::open(&folder).and_then(|it| it.lock().map(|()| it));
    locked.or_else(|_| store.lock_in_cache(&folder))
}

fn first_lines() -> String {
    let version = KubernetesVersion::DEFAULT;
    format!("format = {FORMAT}\nkubernetes-version = \"{version}\"\n\n[sources]\n\n")
}

/// A new project file, with an output that suits what else `folder` holds.
fn template(folder: &Path) -> String {
    let has = |file: &str| folder.join(file).exists();
    let (language, out, more) = match has("package.json") && !has("Cargo.toml") {
        true => (Language::Typescript, "models", ""),
        false => (
            Language::Rust,
            "src/models",
            "edition = 2\nreuse-by-shape = true\n",
        ),
    };
    format!(
        "{}# What `kubemodel generate` writes.\n[[output]]\nlang = \"{}\"\nout = \"{out}\"\n{more}",
        first_lines(),
        language.name(),
    )
}
