//! `cargo xtask npm`.
//!
//! Each package is put together in a temporary folder, gets the workspace's version and its
//! licences there, and is packed by npm.

mod cli;
mod licences;
mod models;
mod package;
mod runtime;

use std::fs;
use std::path::PathBuf;

use anyhow::Context;
use kubemodel_catalog::Package;
use kubemodel_schema::bundled;

use self::cli::Binary;
use self::models::Models;
use self::package::Staging;
use crate::root;

/// Pack the runtime, the command, the built-in kinds and packages of the catalog as npm tarballs
///
/// A bundled family is always packed. Unless it is named, it has only its bundled kinds, which need
/// no download.
#[derive(clap::Args)]
pub struct Args {
    /// Packages of the catalog to download and pack as @kubemodel/NAME
    #[arg(value_name = "NAME", group = "catalog")]
    names: Vec<String>,
    /// Pack every package of the catalog
    #[arg(long, group = "catalog")]
    all: bool,
    /// Pack every package of the catalog that has an open source licence
    #[arg(long, group = "catalog")]
    open_source: bool,
    /// The folder for the tarballs [default: target/npm]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The `bin` folder of a Rust toolchain that has the WebAssembly target, if this one has not
    #[arg(long, value_name = "DIR", env = "KUBEMODEL_WASM_TOOLCHAIN")]
    toolchain: Option<PathBuf>,
    /// A kubemodel binary of this checkout, to save building one
    #[arg(long, value_name = "FILE", env = "KUBEMODEL_BIN")]
    cli: Option<PathBuf>,
    /// A WebAssembly validator of this checkout, to save building one
    #[arg(long, value_name = "FILE")]
    wasm: Option<PathBuf>,
    /// A binary for @kubemodel/cli, as in `darwin-arm64=FILE` [default: this machine's]
    #[arg(long = "binary", value_name = "PLATFORM=FILE")]
    binaries: Vec<Binary>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let packages = self.catalog_packages()?;
        let out = self.out.unwrap_or_else(|| root().join("target/npm"));
        fs::create_dir_all(&out).with_context(|| format!("cannot create {}", out.display()))?;
        let staging = Staging::new(&out)?;

        let wasm = match self.wasm {
            Some(wasm) => wasm,
            None => runtime::build_validator(self.toolchain.as_deref())?,
        };
        runtime::pack(&staging, &wasm)?;

        let program = self.cli.map_or_else(cli::build, Ok)?;
        match &self.binaries[..] {
            [] => cli::pack(&staging, &[Binary::for_this_machine(&program)?])?,
            binaries => cli::pack(&staging, binaries)?,
        }

        let models = Models::new(&staging, &program);
        models.pack_built_in_kinds()?;
        for package in &packages {
            models.pack_catalog_package(package)?;
        }
        let is_packed = |name: &str| packages.iter().any(|package| package.name == name);
        for family in bundled::NAMES.into_iter().filter(|name| !is_packed(name)) {
            models.pack_family(family)?;
        }
        println!("packed into {}", out.display());
        Ok(())
    }

    fn catalog_packages(&self) -> anyhow::Result<Vec<Package>> {
        let names: Vec<&str> = if self.all || self.open_source {
            Package::names().collect()
        } else {
            self.names.iter().map(String::as_str).collect()
        };
        let packages = names.into_iter().map(Package::named);
        let mut packages = packages.collect::<Result<Vec<_>, _>>()?;
        if self.open_source {
            packages.retain(|package| licences::is_open_source(&package.license));
        }
        Ok(packages)
    }
}
