//! `kubemodel update`.

use std::process::ExitCode;

use anyhow::bail;
use kubemodel_catalog::{Editor, Remote, Resolved, Source};

use super::{Target, finish};

/// Pin a project's sources again, or move a package to another version
///
/// A package with no `ref` moves to the version in this kubemodel's catalog, a branch to its
/// newest commit, and an address to what it serves now.
#[derive(clap::Args)]
pub struct Args {
    /// A source's name in kubemodel.toml, with the version to move to [default: all sources]
    #[arg(value_name = "NAME[@REF]")]
    names: Vec<String>,
    #[command(flatten)]
    target: Target,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let store = self.target.downloads.store()?;
        let mut editor = self.target.edit_existing(&store)?;
        let before = editor.project().lock()?.clone();
        let mut names = Vec::new();
        for text in &self.names {
            names.push(apply_ref(text, &mut editor)?);
        }
        if names.is_empty() {
            names.extend(editor.project().remotes().map(|(name, _)| name.to_owned()));
        }
        editor.pin(&names, &store)?;
        let line = |name: &String| {
            let pinned = editor.project().pinned(name).ok()?;
            Some(report(name, before.entry(name), pinned))
        };
        let mut lines: Vec<_> = names.iter().filter_map(line).collect();
        if lines.is_empty() {
            lines.push("Nothing to update: only packages and addresses are pinned".to_owned());
        }
        finish(editor, &lines)
    }
}

/// Records the REF of `NAME@REF`, and gives the name.
fn apply_ref(text: &str, editor: &mut Editor) -> anyhow::Result<String> {
    let Some((name, git_ref)) = text.split_once('@') else {
        return Ok(text.to_owned());
    };
    let mut source = editor
        .project()
        .manifest()
        .require_source(name)
        .map_err(anyhow::Error::msg)?
        .clone();
    let Source::Remote(Remote::Package(request)) = &mut source else {
        bail!("{name} is not a package, so it has no versions");
    };
    request.git_ref = Some(git_ref.parse()?);
    request.check_version()?;
    editor.set_source(name, source)?;
    Ok(name.to_owned())
}

fn report(name: &str, old: Option<&Resolved>, new: &Resolved) -> String {
    let version = new.version();
    match old {
        None => format!("Pinned {name} {version}"),
        Some(old) if old == new => format!("Kept {name} {version}"),
        Some(old) if old.version() == version => format!("Updated {name}, still {version}"),
        Some(old) => format!("Updated {name} {} -> {version}", old.version()),
    }
}
