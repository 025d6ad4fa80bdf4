//! `kubemodel generate`.

mod install;
mod job;
mod options;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use kubemodel_catalog::{Output, Project};
use kubemodel_codegen::{Generator, Language};
use kubemodel_schema::KubernetesVersion;
use kubemodel_workspace::{SchemaOptions, Workspace};

use self::job::Job;
use self::options::Options;
use crate::loader::{ProjectFlags, SourceFlags};
use crate::output;

/// Generate typed models from CRDs or OpenAPI
///
/// With no SOURCE and no --out, writes the outputs that kubemodel.toml names.
#[derive(clap::Args)]
pub struct Args {
    /// A CRD or OpenAPI file, a folder of them, `-`, an address, a package as NAME[@REF], a bundled
    /// family, or `kubernetes` [default: the project's sources]
    #[arg(value_name = "SOURCE", requires = "out")]
    sources: Vec<String>,
    /// The folder to write; files there that kubemodel did not write are left alone
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
    /// Write nothing, and exit with 1 if anything is not up to date
    #[arg(long)]
    check: bool,
    /// The release that the source `kubernetes` stands for [default: the project's, or 1.34]
    #[arg(long, value_name = "X.Y", help_heading = "Schemas")]
    kubernetes_version: Option<KubernetesVersion>,
    #[command(flatten, next_help_heading = "Schemas")]
    source_flags: SourceFlags,
    #[command(flatten, next_help_heading = "Schemas")]
    project_flags: ProjectFlags,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let workspace = self.project_flags.open(self.kubernetes_version)?;
        let uses_project = self.sources.is_empty() && self.source_flags.is_empty();
        if uses_project && !complete_lock(&workspace, self.check)? {
            return Ok(ExitCode::FAILURE);
        }
        let jobs = match self.out {
            Some(out) if uses_project => {
                let schemas = workspace.read_project(|_| true)?;
                let packages = workspace.project_package_names(|_| true);
                vec![self.options.job(schemas, &packages, out)?]
            }
            Some(out) => {
                let given = SchemaOptions {
                    sources: self.sources,
                    ..self.source_flags.options()
                };
                let schemas = workspace.read_given(&given)?;
                vec![self.options.job(schemas, &given.package_names()?, out)?]
            }
            None if uses_project => project_outputs(&workspace, self.options.lang)?,
            None => bail!("--package and --cluster need --out DIR"),
        };
        let mut is_fresh = true;
        for job in jobs {
            is_fresh &= job.run(self.check)?;
        }
        Ok(if is_fresh {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }
}

/// Completes the project's lock file, or under `check` tells whether it is complete.
fn complete_lock(workspace: &Workspace, check: bool) -> Result<bool> {
    let project = workspace.project().context(
        "nothing to generate from: give a SOURCE and --out DIR, or begin a project with `kubemodel add`",
    )?;
    let file = project.file().display();
    ensure!(
        !project.manifest().sources.is_empty(),
        "{file} has no sources: `kubemodel add` adds one"
    );
    let unlocked = output::printable(&project.unlocked()?.join(", "));
    if check && !unlocked.is_empty() {
        let advice = "run the command without --check";
        output::print(|out| {
            writeln!(out, "the lock file is out of date for {unlocked}; {advice}")
        })?;
        return Ok(false);
    }
    workspace.complete_lock()?;
    Ok(true)
}

/// A job for each output. All sources are read before anything is written.
fn project_outputs(workspace: &Workspace, only: Option<Language>) -> Result<Vec<Job>> {
    let project = workspace.project().context("there is no project")?;
    let is_wanted = |output: &&Output| only.is_none_or(|only| only.name() == output.lang.name());
    let mut jobs = Vec::new();
    for output in project.manifest().outputs.iter().filter(is_wanted) {
        jobs.push(job_of(workspace, project, output)?);
    }
    let which = only.map(|only| format!(" with lang = \"{}\"", only.name()));
    ensure!(
        !jobs.is_empty(),
        "{} has no [[output]]{}: add one, or give --out DIR",
        project.file().display(),
        which.unwrap_or_default()
    );
    Ok(jobs)
}

fn job_of(workspace: &Workspace, project: &Project, output: &Output) -> Result<Job> {
    let uses = |name: &str| {
        (output.sources.as_ref()).is_none_or(|names| names.iter().any(|it| it == name))
    };
    let schemas = workspace.read_project(uses)?;
    let packages = workspace.project_package_names(uses);
    Options::of(output, project)?.job(schemas, &packages, project.locate(&output.out))
}

/// The generator of one of the project's outputs.
pub fn generator_of(
    workspace: &Workspace,
    project: &Project,
    output: &Output,
) -> Result<Generator> {
    Ok(job_of(workspace, project, output)?.generator)
}
