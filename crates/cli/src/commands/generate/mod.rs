//! `kubemodel generate`.

mod deliver;
mod options;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use kubemodel_catalog::{Output, Remote, Source};
use kubemodel_codegen::{Generator, Language};
use kubemodel_schema::KubernetesVersion;

use self::deliver::deliver;
use self::options::Options;
use crate::loader::{Extras, Loader, Surroundings};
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
    extras: Extras,
    #[command(flatten, next_help_heading = "Schemas")]
    surroundings: Surroundings,
}

impl Args {
    pub fn run(self) -> Result<ExitCode> {
        let mut loader = self.surroundings.loader(self.kubernetes_version)?;
        let uses_project = self.sources.is_empty() && self.extras.is_empty();
        if uses_project && !settle_lock(&mut loader, self.check)? {
            return Ok(ExitCode::FAILURE);
        }
        let jobs = match self.out {
            Some(out) if uses_project => vec![(
                self.options.generator(
                    loader.read_project(|_, _| true)?,
                    &project_packages(&loader, |_| true),
                )?,
                out,
            )],
            Some(out) => vec![(
                self.options.generator(
                    loader.read_given(&self.extras, &self.sources)?,
                    &given_packages(&self.extras, &self.sources),
                )?,
                out,
            )],
            None if uses_project => project_outputs(&loader, self.options.lang)?,
            None => bail!("--package and --cluster need --out DIR"),
        };
        let mut is_fresh = true;
        for (generator, folder) in jobs {
            is_fresh &= deliver(&generator, &folder, self.check)?;
        }
        Ok(if is_fresh {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }
}

/// The catalog's packages among the arguments. A bare name that is also a family is the family.
fn given_packages(extras: &Extras, sources: &[String]) -> Vec<String> {
    let sources = sources.iter().filter(|it| Source::bundled(it).is_err());
    let names = (extras.packages.iter().chain(sources)).filter_map(|it| it.split('@').next());
    names.map(str::to_owned).collect()
}

/// The catalog's packages among the project's `wanted` sources.
fn project_packages(loader: &Loader, wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let sources = loader
        .project()
        .into_iter()
        .flat_map(|it| &it.manifest().sources);
    let packages = sources.filter_map(|(name, source)| match source {
        Source::Remote(Remote::Package(request)) if wanted(name) => Some(request.name.clone()),
        _ => None,
    });
    packages.collect()
}

/// Completes the project's lock file, or under `check` tells whether it is complete.
fn settle_lock(loader: &mut Loader, check: bool) -> Result<bool> {
    let project = loader.project().context(
        "nothing to generate from: give a SOURCE and --out DIR, or begin a project with `kubemodel add`",
    )?;
    let file = project.file().display();
    ensure!(
        !project.manifest().sources.is_empty(),
        "{file} has no sources: `kubemodel add` adds one"
    );
    let unlocked = output::printable(&project.unlocked().join(", "));
    if check && !unlocked.is_empty() {
        let advice = "run the command without --check";
        output::print(|out| {
            writeln!(out, "the lock file is out of date for {unlocked}; {advice}")
        })?;
        return Ok(false);
    }
    loader.complete_lock().map(|()| true)
}

/// A generator and a folder for each output. All sources are read before anything is written.
fn project_outputs(loader: &Loader, only: Option<Language>) -> Result<Vec<(Generator, PathBuf)>> {
    let project = loader.project().context("there is no project")?;
    let is_wanted = |output: &&Output| only.is_none_or(|only| only.name() == output.lang.name());
    let mut jobs = Vec::new();
    for output in project.manifest().outputs.iter().filter(is_wanted) {
        let uses = |name: &str| {
            output
                .sources
                .as_ref()
                .is_none_or(|names| names.iter().any(|it| it == name))
        };
        let schemas = loader.read_project(|name, _| uses(name))?;
        jobs.push((
            Options::of(output, project)?.generator(schemas, &project_packages(loader, uses))?,
            project.locate(&output.out),
        ));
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
