//! `kubemodel add`.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use kubemodel_catalog::{Package, Project, Remote, Source};
use kubemodel_schema::SchemaSet;

use super::{Target, finish};
use crate::loader::{read_sources, remote_of};

/// Add sources of schemas to kubemodel.toml, and pin them in kubemodel.lock
#[derive(clap::Args)]
pub struct Args {
    /// A package (see `kubemodel packages`), an address, or a file or folder
    #[arg(required = true, value_name = "NAME[@REF] | URL | PATH")]
    sources: Vec<String>,
    /// Take each NAME for the family that ships with kubemodel, not for the package
    #[arg(long)]
    bundled: bool,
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
        let store = self.target.downloads.store()?;
        let file = self.target.file().unwrap_or_else(|| Project::FILE.into());
        let is_new = !file.exists();
        let mut project = Project::edit(&file, &store)?;
        let names = self
            .sources
            .iter()
            .map(|text| self.record(text, &mut project));
        let names = names.collect::<anyhow::Result<Vec<_>>>()?;
        let mut pinned = project.pin(&project.unlocked(), &store)?;
        let version = project.manifest().kubernetes_version.unwrap_or_default();
        let mut lines = Vec::new();
        for name in &names {
            let read = || {
                read_sources(
                    &project,
                    |it, _| it == name,
                    |it| Ok(store.load(it)?),
                    version,
                )
            };
            let schemas = pinned.remove(name).map_or_else(read, Ok)?;
            lines.extend(report(&project, name, &schemas)?);
        }
        if is_new {
            lines.push(format!(
                "Created {}; `kubemodel generate` writes its output",
                file.display()
            ));
        }
        finish(project, &lines)
    }

    /// Puts the source that `text` names into `project`, and gives its name there.
    fn record(&self, text: &str, project: &mut Project) -> anyhow::Result<String> {
        let source = source_of(text, self.bundled, project)?;
        let name = self
            .name
            .clone()
            .unwrap_or_else(|| project.name_for(&source));
        let old = project.manifest().source(&name);
        if let Some(rival) = old.filter(|old| !old.is_version_of(&source)) {
            bail!("{name:?} is the name of {rival}: remove that first, or choose another name");
        }
        project.set_source(&name, source)?;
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
    match remote_of(text)? {
        Some(remote) => Ok(Source::Remote(remote)),
        None => Ok(Source::Path(from_project(Path::new(text), project)?)),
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

fn report(project: &Project, name: &str, schemas: &SchemaSet) -> anyhow::Result<Vec<String>> {
    let kinds: HashSet<_> = schemas
        .kinds
        .iter()
        .map(|kind| (&kind.group, &kind.name))
        .collect();
    let (count, plural) = (kinds.len(), if kinds.len() == 1 { "" } else { "s" });
    let pinned = project.pinned(name);
    let version = pinned
        .map(|it| format!(" {}", it.version()))
        .unwrap_or_default();
    let mut lines = vec![format!("Added {name}{version}: {count} kind{plural}")];
    if let Some(Remote::Package(request)) = pinned.map(|it| it.remote()) {
        lines.extend(
            Package::named(&request.name)?
                .note
                .map(|note| format!("  note: {note}")),
        );
    }
    Ok(lines)
}
