//! What to install before a generated npm package can be used.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

use anyhow::{Context, Result};
use serde::Deserialize;

const NOT_PUBLISHED: &str = "These packages are not on a public registry yet: `cargo xtask npm` in \
    kubemodel's repository packs them, and docs/typescript.md says how to install them.";

/// The part of the generated `package.json` that says what to install.
#[derive(Deserialize)]
struct Manifest {
    name: String,
    dependencies: BTreeMap<String, String>,
}

/// The lines that say how to install the package in `folder`; none if it is installed already.
pub(super) fn advice(folder: &Path) -> Result<Vec<String>> {
    let file = folder.join("package.json");
    let text = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
    let Manifest { name, dependencies } = serde_json::from_slice(&text)?;
    let absolute = folder.canonicalize()?;
    let is_installed = |package: &String| {
        let mut above = absolute.ancestors();
        above.any(|it| it.join("node_modules").join(package).exists())
    };
    if dependencies.keys().chain([&name]).all(is_installed) {
        return Ok(Vec::new());
    }
    // npm does not always install the dependencies of a folder, so the command names them.
    let folder = npm_path(folder);
    let packages = dependencies.keys().rev().chain([&folder]);
    let packages = shlex::try_join(packages.map(String::as_str))?;
    Ok(vec![
        "To use it, install it with its runtime:".to_owned(),
        format!("  npm install {packages}"),
        NOT_PUBLISHED.to_owned(),
    ])
}

/// Without `./`, npm takes `models` for a package and `src/models` for a GitHub repository.
fn npm_path(folder: &Path) -> String {
    match folder.components().next() {
        Some(Component::Normal(_)) => format!("./{}", folder.display()),
        _ => folder.display().to_string(),
    }
}
