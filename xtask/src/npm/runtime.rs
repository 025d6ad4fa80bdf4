//! The package `kubemodel`, and the thin packages that give it kubernetes-models' layout.

use std::env;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::DeflateEncoder;

use super::package::{Staging, npm};
use crate::process::{cargo, run};
use crate::root;

const TARGET: &str = "wasm32-unknown-unknown";

/// Builds `crates/wasm`, and returns the module's path.
pub fn build_validator(toolchain: Option<&Path>) -> anyhow::Result<PathBuf> {
    let mut build = toolchain.map_or_else(cargo, |bin| Command::new(bin.join("cargo")));
    if let Some(bin) = toolchain {
        let path = env::var_os("PATH").unwrap_or_default();
        let folders = [bin.to_owned()].into_iter().chain(env::split_paths(&path));
        build
            .env("PATH", env::join_paths(folders)?)
            .env("RUSTC", bin.join("rustc"));
    }
    // Another toolchain would rebuild the build scripts and macros of a shared folder each time.
    let folder = root().join("target/wasm-build");
    build
        .current_dir(root())
        .env("CARGO_BUILD_BUILD_DIR", &folder)
        .args(["build", "--locked", "--package=kubemodel-wasm"])
        .args(["--profile=wasm", "--target", TARGET, "--target-dir"]);
    run(build.arg(&folder)).with_context(|| {
        format!(
            "cannot build the validator. If the target is missing, run `rustup target add \
             {TARGET}`, or set KUBEMODEL_WASM_TOOLCHAIN"
        )
    })?;
    Ok(folder.join(TARGET).join("wasm/kubemodel_wasm.wasm"))
}

/// Packs `kubemodel` with the validator `wasm`, and `@kubemodel/base` and `@kubemodel/validate`.
pub fn pack(staging: &Staging, wasm: &Path) -> anyhow::Result<()> {
    let source = root().join("npm");
    let dist = source.join("dist");
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    run(npm(&source).args(["ci", "--no-audit", "--no-fund", "--ignore-scripts"]))?;
    run(npm(&source).args(["run", "--silent", "build"]))?;

    let mut runtime = staging.package("kubemodel")?;
    for name in ["package.json", "README.md"] {
        runtime.copy(&source.join(name), name)?;
    }
    runtime.copy_files(&dist, "dist/")?;
    let validator = fs::read(wasm).with_context(|| format!("cannot read {}", wasm.display()))?;
    let mut deflated = DeflateEncoder::new(Vec::new(), Compression::best());
    deflated.write_all(&validator)?;
    let base64 = BASE64_STANDARD.encode(deflated.finish()?);
    runtime.write("dist/base64.js", format!("export default \"{base64}\";\n"))?;
    runtime.write("dist/kubemodel.wasm", validator)?;
    runtime.copy(
        &source.join("node_modules/fflate/LICENSE"),
        "dist/inflate.LICENSE",
    )?;
    runtime.add_own_licences()?;
    runtime.pack()?;

    for name in ["base", "validate"] {
        let mut thin = staging.copy_of(name)?;
        thin.depend_on("kubemodel");
        thin.pack()?;
    }
    Ok(())
}
