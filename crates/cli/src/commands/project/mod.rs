//! The commands that edit a project's two files.

pub mod add;
pub mod init;
pub mod remove;
pub mod update;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use kubemodel_catalog::{Editor, Project, Store};
use kubemodel_workspace::{Options, ProjectChoice, Workspace};

use crate::downloads::{Downloads, Terminal};
use crate::output;

/// Which project to edit, and whether to connect.
#[derive(clap::Args)]
struct Target {
    /// The project file [default: kubemodel.toml, here or in the nearest folder above]
    #[arg(long, value_name = "FILE")]
    project: Option<PathBuf>,
    #[command(flatten)]
    downloads: Downloads,
}

impl Target {
    fn file(&self) -> Option<PathBuf> {
        self.project.clone().or_else(Project::find)
    }

    fn edit_existing(&self, store: &Store) -> anyhow::Result<Editor> {
        let missing = "there is no kubemodel.toml here or above: `kubemodel add` creates one";
        let file = self.file().context(missing)?;
        anyhow::ensure!(file.exists(), "there is no {}", file.display());
        Ok(Editor::open(&file, store)?)
    }
}

/// A workspace for the cache and the sources. The project is read only once it is locked.
fn workspace_for_edits(downloads: Downloads) -> anyhow::Result<Workspace> {
    let options = Options {
        project: ProjectChoice::None,
        offline: downloads.offline,
        ..Options::default()
    };
    Ok(Workspace::open(options, Terminal::new())?)
}

/// Saves the project, and only then says what was done.
fn finish(editor: Editor, lines: &[String]) -> anyhow::Result<ExitCode> {
    editor.save()?;
    output::print(|out| {
        lines
            .iter()
            .try_for_each(|line| writeln!(out, "{}", output::printable(line)))
    })?;
    Ok(ExitCode::SUCCESS)
}
