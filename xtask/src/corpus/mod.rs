//! `cargo xtask corpus`.

pub mod convert;
mod packages;
mod round_trip;
pub mod workspace;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use packages::Package;
use workspace::Workspace;

/// Generate and compile Rust for the corpus' CRDs, and put its accepted objects through the types
///
/// The corpus is the folder that KUBEMODEL_CORPUS names.
#[derive(clap::Args)]
pub struct Args {
    /// The packages to check, `awkward` among them; all by default
    packages: Vec<String>,
    /// Also run clippy, rustdoc and the doctests on the generated code
    #[arg(long)]
    lint: bool,
    /// Only check that the code is formatted and compiles, which is much faster
    #[arg(long)]
    check_only: bool,
    /// The version feature to build with
    #[arg(long, default_value = "latest")]
    feature: String,
    /// Where to build [default: target/corpus]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let packages = packages::find(&self.packages)?;
        let workspace = Workspace::new(self.dir.clone(), &self.feature)?;
        let mut failed = Vec::new();
        for package in &packages {
            if let Err(error) = self.check(package, &workspace) {
                println!("{}: FAILED: {error:#}", package.name);
                failed.push(package.name.as_str());
            }
        }
        ensure!(
            failed.is_empty(),
            "these packages failed: {}",
            failed.join(" ")
        );
        println!("all {} packages passed", packages.len());
        Ok(())
    }

    fn check(&self, package: &Package, workspace: &Workspace) -> Result<()> {
        let set = package.schemas()?;
        let cases = package.accepted(&set)?;
        workspace.generate(&package.name, &set, &cases)?;
        workspace.cargo(&["fmt", "--check"])?;
        if self.lint {
            workspace.cargo(&["clippy", "--quiet", "--lib"])?;
            workspace.cargo(&["doc", "--quiet", "--lib", "--no-deps"])?;
            workspace.cargo(&["test", "--quiet", "--doc"])?;
        }
        if self.check_only {
            workspace.cargo(&["check", "--quiet", "--lib"])?;
            println!("{}: compiles", package.name);
            return Ok(());
        }
        workspace.cargo(&["build", "--quiet"])?;
        let mut failures = 0;
        for (module, reuse) in workspace::MODULES {
            let counts = round_trip::compare(&cases, &workspace.run(module, &cases)?, reuse);
            println!(
                "{}, reuse {}: {counts}",
                package.name,
                if reuse { "on" } else { "off" }
            );
            failures += counts.failures.len();
        }
        ensure!(failures == 0, "{failures} objects did not come back");
        Ok(())
    }
}
