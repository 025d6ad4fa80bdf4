//! `cargo xtask npm`.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use kubemodel_schema::{KubernetesVersion, bundled};

use crate::process::{cargo, run};
use crate::root;

const TARGET: &str = "wasm32-unknown-unknown";

/// Pack the runtime, the built-in kinds and the bundled families as npm tarballs
#[derive(clap::Args)]
pub struct Args {
    /// The folder for the tarballs [default: target/npm]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The `bin` folder of a Rust toolchain that has the WebAssembly target, if this one has not
    #[arg(long, value_name = "DIR", env = "KUBEMODEL_WASM_TOOLCHAIN")]
    toolchain: Option<PathBuf>,
    /// A kubemodel binary of this checkout, to save building one
    #[arg(long, value_name = "FILE")]
    cli: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let out = std::path::absolute(self.out.unwrap_or_else(|| root().join("target/npm")))?;
        fs::create_dir_all(&out).with_context(|| format!("cannot create {}", out.display()))?;
        let runtime = root().join("npm");
        run(npm(&runtime).args(["ci", "--no-audit", "--no-fund"]))?;
        run(npm(&runtime).args(["run", "build"]))?;
        fs::copy(
            build_validator(self.toolchain.as_deref())?,
            runtime.join("dist/kubemodel.wasm"),
        )?;
        pack(&runtime, &out)?;
        for source in ["kubernetes"]
            .into_iter()
            .chain(bundled::NAMES.iter().copied())
        {
            let folder = root().join("target/npm-sources").join(source);
            generate(self.cli.as_deref(), source, &folder)?;
            pack(&folder, &out)?;
        }
        println!("packed into {}", out.display());
        Ok(())
    }
}

fn build_validator(toolchain: Option<&Path>) -> anyhow::Result<PathBuf> {
    let mut build = toolchain.map_or_else(cargo, |bin| Command::new(bin.join("cargo")));
    if let Some(bin) = toolchain {
        let path = env::var_os("PATH").unwrap_or_default();
        let folders = [bin.to_owned()].into_iter().chain(env::split_paths(&path));
        build
            .env("PATH", env::join_paths(folders)?)
            .env("RUSTC", bin.join("rustc"));
    }
    let folder = root().join("target/wasm-build");
    build
        .current_dir(root())
        .env("CARGO_BUILD_BUILD_DIR", &folder);
    build.args([
        "build",
        "--package",
        "kubemodel-wasm",
        "--profile",
        "wasm",
        "--target",
        TARGET,
    ]);
    run(build.arg("--target-dir").arg(&folder))
        .with_context(|| format!("is the target there? `rustup target add {TARGET}` adds it"))?;
    Ok(folder.join(TARGET).join("wasm/kubemodel_wasm.wasm"))
}

fn generate(cli: Option<&Path>, name: &str, folder: &Path) -> anyhow::Result<()> {
    let source = match name {
        // Types from any CRD refer to these, so they need the newest fields.
        "kubernetes" => format!("{name}@{}", KubernetesVersion::NEWEST),
        family => family.to_owned(),
    };
    let mut generate = cli.map_or_else(cargo, Command::new);
    if cli.is_none() {
        generate.args(["run", "--quiet", "--package", "kubemodel-cli", "--"]);
    }
    generate.args(["generate", &source]);
    generate.args(["--lang=typescript", &format!("--name=@kubemodel/{name}")]);
    run(generate.arg("--out").arg(folder))
}

fn pack(package: &Path, out: &Path) -> anyhow::Result<()> {
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root().join(licence), package.join(licence))?;
    }
    run(npm(package)
        .args(["pack", "--loglevel=warn", "--pack-destination"])
        .arg(out))
}

fn npm(folder: &Path) -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(folder);
    npm
}
