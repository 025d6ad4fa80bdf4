//! `kubemodel add`.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use kubemodel_catalog::{Detail, Editor, Netrc, Package, Project, Remote, Resolved, Source};
use kubemodel_workspace::{Workspace, package_hidden_by, remote_named};

use super::{Target, finish, workspace_for_edits};
use crate::output::{self, count};

/// Add sources of schemas to kubemodel.toml, and pin them in kubemodel.lock
#[derive(clap::Args)]
pub struct Args {
    /// A package (see `kubemodel packages`), an address, or a file or folder
    #[arg(required = true, value_name = "NAME[@REF] | URL | PATH")]
    sources: Vec<String>,
    /// Take each NAME for the family that ships with kubemodel, not for the package
    #[arg(long)]
    bundled: bool,
    /// Take each NAME for the package, even if a file or folder has that name
    #[arg(long, conflicts_with = "bundled")]
    package: bool,
    /// What to call the source in the project, so as to have two versions of a package
    #[arg(long = "as", value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    name: Option<String>,
    #[command(flatten)]
    target: Target,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        ensure!(
            self.name.is_none() || self.sources.len() == 1,
            "--as names one source"
        );
        let workspace = workspace_for_edits(self.target.downloads)?;
        let store = workspace.store()?;
        let file = self.target.file().unwrap_or_else(|| Project::FILE.into());
        let is_new = !file.exists();
        let mut editor = Editor::open(&file, store)?;
        let names = self
            .sources
            .iter()
            .map(|text| self.record(text, &mut editor));
        let names = names.collect::<anyhow::Result<Vec<_>>>()?;
        editor.pin_unlocked(store)?;
        let mut lines = Vec::new();
        for name in &names {
            let count = count_kinds(&workspace, editor.project(), name)?;
            lines.extend(report(editor.project(), name, count)?);
        }
        if is_new {
            lines.push(format!(
                "Created {}; `kubemodel generate` writes its output",
                file.display()
            ));
        }
        finish(editor, &lines)
    }

    /// Puts the source that `text` names into the project, and gives its name there.
    fn record(&self, text: &str, editor: &mut Editor) -> anyhow::Result<String> {
        let source = match self.package {
            true => Source::Remote(Remote::Package(text.parse()?)),
            false => source_of(text, self.bundled, editor.project())?,
        };
        if let Some(Remote::Url(url)) = source.remote()
            && url.has_credential()
        {
            output::warn(&format!(
                "{} seems to hold a credential, and {} and its lock file will store it; \
                 to keep it out of them, put it in {} and add the address without it",
                url.redacted(),
                editor.project().file().display(),
                Netrc::path().display()
            ));
        }
        let name = self
            .name
            .clone()
            .unwrap_or_else(|| editor.name_for(&source));
        let old = editor.project().manifest().source(&name);
        if let Some(other) = old.filter(|old| !old.is_version_of(&source)) {
            bail!("{name:?} is the name of {other}: remove that first, or choose another name");
        }
        editor.set_source(&name, source)?;
        Ok(name)
    }
}

fn source_of(text: &str, bundled: bool, project: &Project) -> anyhow::Result<Source> {
    if bundled || text == Source::BUILT_IN {
        return Source::bundled(text).map_err(anyhow::Error::msg);
    }
    ensure!(
        text != "-",
        "a project cannot keep standard input: save it to a file, and add that"
    );
    match remote_named(text)? {
        Some(remote) => Ok(Source::Remote(remote)),
        None => {
            package_hidden_by(text).inspect(|note| output::note(note));
            Ok(Source::Path(from_project(Path::new(text), project)?))
        }
    }
}

/// `path` from the project's folder and with forward slashes, so that it works in every clone.
fn from_project(path: &Path, project: &Project) -> anyhow::Result<PathBuf> {
    let real = |path: &Path| {
        path.canonicalize()
            .with_context(|| format!("cannot read {}", path.display()))
    };
    let base = real(&project.locate(Path::new(".")))?;
    // The last step is not resolved: a link stays a link.
    let target = match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => real(&Path::new(".").join(parent))?.join(name),
        _ => real(path)?,
    };
    if path.is_absolute() && !target.starts_with(&base) {
        return Ok(path.to_owned());
    }
    let pairs = base.components().zip(target.components());
    let shared = pairs.take_while(|(ours, theirs)| ours == theirs).count();
    let up = base.components().skip(shared).map(|_| Component::ParentDir);
    let steps = up.chain(target.components().skip(shared));
    let steps: Vec<_> = steps
        .map(|step| step.as_os_str().to_string_lossy())
        .collect();
    Ok(if steps.is_empty() {
        ".".into()
    } else {
        steps.join("/").into()
    })
}

/// How many kinds the source `name` has, whatever their versions.
fn count_kinds(workspace: &Workspace, project: &Project, name: &str) -> anyhow::Result<usize> {
    let kinds: HashSet<_> = match project.pinned(name) {
        Ok(pinned) => {
            // A source that was pinned already may have only some of its files in the cache.
            workspace.store()?.download_all(pinned)?;
            let lists = workspace
                .store()?
                .list(vec![pinned.clone()], Detail::Compact)?;
            let kinds = lists.into_iter().flatten();
            kinds.map(|it| (it.names.group, it.names.name)).collect()
        }
        Err(_) => {
            let kinds = workspace.read_sources_of(project, |it| it == name)?.kinds;
            let kinds = kinds.iter();
            kinds
                .map(|it| (it.group.clone(), it.name.clone()))
                .collect()
        }
    };
    Ok(kinds.len())
}

fn report(project: &Project, name: &str, kinds: usize) -> anyhow::Result<Vec<String>> {
    let pinned = project.pinned(name).ok();
    let version = pinned.map_or(String::new(), |it| format!(" {}", it.version()));
    let mut lines = vec![format!("Added {name}{version}: {}", count(kinds, "kind"))];
    let source = project.manifest().source(name);
    if let Some(package) = source.and_then(|it| it.remote()?.package_name()) {
        let package = Package::named(package)?;
        let mut notes = Vec::from_iter(package.note.clone());
        if let Some(Resolved::Package(_, pins)) = pinned {
            notes.extend(package.search_notes(pins)?);
        }
        lines.extend(notes.iter().map(|note| format!("  note: {note}")));
    }
    Ok(lines)
}
