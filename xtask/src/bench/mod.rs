//! `cargo xtask bench`.

mod generate;
mod measure;
mod project;
mod render;
mod validate;

use std::path::PathBuf;
use std::{env, fs};

use anyhow::Result;

use crate::process::{cargo, run};
use measure::Bench;

/// Time kubemodel beside kubeconform and kopium, where those are on the PATH
#[derive(clap::Args)]
pub struct Args {
    /// Time validation on this folder's `manifests`, with its `crds` and, for kubeconform, `schemas`
    #[arg(long, value_name = "DIR", required_unless_present_any = ["crds", "mirror", "render"])]
    workload: Option<PathBuf>,
    /// Time validation in a project of all packages, which are taken from this mirror
    #[arg(long, value_name = "DIR")]
    mirror: Option<PathBuf>,
    /// Time --render on overlays that are written for it; kustomize must be on the PATH
    #[arg(long)]
    render: bool,
    /// Time generating Rust from each CRD file in this folder
    #[arg(long, value_name = "DIR")]
    crds: Option<PathBuf>,
    /// Also time a debug build of the Rust for all of --crds, which first builds its dependencies
    #[arg(long, requires = "crds")]
    build: bool,
    /// How many times to run each command; the median counts
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
    /// The kubemodel to time [default: a fresh release build]
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let bench = Bench {
            kubemodel: self.binary.map_or_else(release_build, Ok)?.canonicalize()?,
            scratch: crate::root().join("target/bench"),
            runs: self.runs.into(),
        };
        fs::create_dir_all(&bench.scratch)?;
        println!("| Work | kubemodel | Beside | Time | Memory |\n| --- | --- | --- | --- | --- |");
        if let Some(workload) = self.workload {
            validate::run(&bench, &workload.canonicalize()?)?;
        }
        if let Some(mirror) = self.mirror {
            project::run(&bench, &mirror.canonicalize()?)?;
        }
        if self.render {
            render::run(&bench)?;
        }
        if let Some(crds) = self.crds {
            generate::run(&bench, &crds.canonicalize()?, self.build)?;
        }
        Ok(())
    }
}

fn release_build() -> Result<PathBuf> {
    let target = crate::root().join("target");
    run(cargo()
        .args(["build", "--release", "--target-dir"])
        .arg(&target))?;
    Ok(target
        .join("release/kubemodel")
        .with_extension(env::consts::EXE_EXTENSION))
}
