//! Generating Rust, and building it, beside kopium.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::measure::{Bench, files, installed};
use crate::process::cargo;

const KOPIUM_DEPENDENCIES: &str = r#"
k8s-openapi = { version = "0.29", features = ["latest"] }
kube = { version = "5", default-features = false, features = ["derive"] }
serde = { version = "1", features = ["derive"] }
serde_json = "1"
"#;

pub fn run(bench: &Bench, crds: &Path, build: bool) -> Result<()> {
    let files = files(crds)?;
    ensure!(!files.is_empty(), "--crds names an empty folder");
    for file in &files {
        compare_generating(bench, file)?;
    }
    if build {
        compare_builds(bench, crds, &files)?;
    }
    Ok(())
}

fn compare_generating(bench: &Bench, file: &Path) -> Result<()> {
    let out = bench.scratch.join("generated");
    let ours = || {
        if out.exists() {
            fs::remove_dir_all(&out)?;
        }
        Ok(generate(bench, file, &out))
    };
    let peer = installed("kopium").map(|program| move || Ok(kopium(&program, file)));
    let work = format!(
        "Generating `{}`",
        file.file_name().unwrap_or_default().display()
    );
    bench.compare(&work, &ours, "kopium", peer.as_ref().map(|peer| peer as _))
}

fn generate(bench: &Bench, source: &Path, out: &Path) -> Command {
    let mut command = Command::new(&bench.kubemodel);
    command.arg("generate").arg(source).arg("--out").arg(out);
    command
}

/// With `--docs`, since kubemodel always writes them.
fn kopium(program: &Path, file: &Path) -> Command {
    let mut command = Command::new(program);
    command.args(["--docs", "--filename"]).arg(file);
    command
}

fn compare_builds(bench: &Bench, crds: &Path, files: &[PathBuf]) -> Result<()> {
    let runtime = crate::root().join("crates/kubemodel");
    let dependency = format!("kubemodel = {{ path = {runtime:?}, features = [\"latest\"] }}");
    let our_crate = Crate::new(bench, "ours", &dependency, "pub mod models;".into())?;
    output_of(generate(bench, crds, &our_crate.folder.join("src/models")))?;

    let mut peer_crate = None;
    if let Some(program) = installed("kopium") {
        let mut source = String::new();
        for (number, file) in files.iter().enumerate() {
            source += &format!(
                "pub mod crd{number} {{\n{}}}\n",
                output_of(kopium(&program, file))?
            );
        }
        peer_crate = Some(Crate::new(bench, "peer", KOPIUM_DEPENDENCIES, source)?);
    }
    let peer = peer_crate.map(|peer| move || peer.rebuild());
    let work = format!("A debug build of {} CRDs' Rust", files.len());
    bench.compare(
        &work,
        &|| our_crate.rebuild(),
        "kopium",
        peer.as_ref().map(|peer| peer as _),
    )
}

fn output_of(mut command: Command) -> Result<String> {
    let output = command.output()?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}

/// A library outside the workspace.
struct Crate {
    folder: PathBuf,
    source: String,
}

impl Crate {
    fn new(bench: &Bench, name: &str, dependencies: &str, source: String) -> Result<Self> {
        let folder = bench.scratch.join(name);
        fs::create_dir_all(folder.join("src"))?;
        let package = format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n[workspace]");
        let manifest = format!(
            "{package}\n[profile.dev]\nincremental = false\n[dependencies]\n{dependencies}"
        );
        fs::write(folder.join("Cargo.toml"), manifest)?;
        Ok(Self { folder, source })
    }

    /// Writes the source again, so that cargo builds this crate and none of its dependencies.
    fn rebuild(&self) -> Result<Command> {
        fs::write(self.folder.join("src/lib.rs"), &self.source)?;
        let mut command = cargo();
        command
            .args(["build", "--quiet", "--manifest-path"])
            .arg(self.folder.join("Cargo.toml"));
        Ok(command)
    }
}
