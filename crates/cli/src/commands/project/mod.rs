//! The commands that edit a project's two files.

pub mod add;
pub mod remove;
pub mod update;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use kubemodel_catalog::{Project, Store};

use crate::downloads::Downloads;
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

    fn edit_existing(&self, store: &Store) -> anyhow::Result<Project> {
        let missing = "there is no kubemodel.toml here or above: `kubemodel add` begins one";
        let file = self.file().context(missing)?;
        anyhow::ensure!(file.exists(), "there is no {}", file.display());
        Ok(Project::edit(&file, store)?)
    }
}

/// Saves `project`, and only then says what was done.
fn finish(mut project: Project, lines: &[String]) -> anyhow::Result<ExitCode> {
    project.save()?;
    output::print(|out| {
        lines
            .iter()
            .try_for_each(|line| writeln!(out, "{}", output::printable(line)))
    })?;
    Ok(ExitCode::SUCCESS)
}
