//! Validation beside kubeconform, and beside itself at ten times the size.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::measure::{Bench, Prepare, files, installed};

const THREADS: &str = "2";
const SCALE: usize = 10;
const SCHEMA_FILE: &str = "{{.Group}}_{{.ResourceKind}}_{{.ResourceAPIVersion}}.json";

pub fn run(bench: &Bench, workload: &Path) -> Result<()> {
    let manifests = workload.join("manifests");
    let texts: Vec<String> = files(&manifests)?
        .iter()
        .map(fs::read_to_string)
        .collect::<Result<_, _>>()?;
    let ours = |path: &Path| {
        let mut command = Command::new(&bench.kubemodel);
        command.args(["validate", "--jobs", THREADS]).arg(path);
        command
    };
    let with_crds = |path: &Path| {
        let mut command = ours(path);
        command.arg("--crd").arg(workload.join("crds"));
        Ok(command)
    };
    let beside_kubeconform = |work: &str, ours: Prepare<'_>, path: &Path| {
        let peer = installed("kubeconform").map(|program| {
            move || {
                let mut command = Command::new(&program);
                command.args(["-strict", "-n", THREADS, "-schema-location"]);
                command
                    .arg(workload.join("schemas").join(SCHEMA_FILE))
                    .arg(path);
                Ok(command)
            }
        });
        bench.compare(
            work,
            ours,
            "kubeconform",
            peer.as_ref().map(|peer| peer as _),
        )
    };

    let whole = || with_crds(&manifests);
    beside_kubeconform(&format!("{} files", texts.len()), &whole, &manifests)?;

    let as_update = || {
        let mut command = whole()?;
        command.arg("--old").arg(&manifests);
        Ok(command)
    };
    let work = "The same files, each with an old object";
    bench.compare(work, &as_update, "the first row", Some(&whole))?;

    let among_others = || {
        let mut command = whole()?;
        command.args(["--admission", "--references"]);
        Ok(command)
    };
    let work = "The same files, with admission and references";
    bench.compare(work, &among_others, "the first row", Some(&whole))?;

    let deployment = bench.scratch.join("deployment.yaml");
    let text = texts
        .iter()
        .find(|text| text.lines().any(|line| line == "kind: Deployment"));
    fs::write(&deployment, text.context("the workload has no Deployment")?)?;
    beside_kubeconform("One Deployment", &|| Ok(ours(&deployment)), &deployment)?;

    let (folder, stream) = enlarge(&texts, &bench.scratch)?;
    for (form, path) in [("as files", folder), ("as one stream", stream)] {
        let work = format!("{SCALE} times the files, {form}");
        bench.compare(&work, &|| with_crds(&path), "the first row", Some(&whole))?;
    }
    Ok(())
}

/// Writes the copies as a folder and as a stream. Each has namespaces of its own, as in real use.
fn enlarge(texts: &[String], scratch: &Path) -> Result<(PathBuf, PathBuf)> {
    let (folder, stream) = (scratch.join("large"), scratch.join("large.yaml"));
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let mut all = String::new();
    for copy in 0..SCALE {
        for (number, text) in texts.iter().enumerate() {
            let text = text.replace("\n  namespace: ", &format!("\n  namespace: c{copy}-"));
            let part = folder.join(format!("{copy}/{}", number / 1000));
            fs::create_dir_all(&part)?;
            fs::write(part.join(format!("{number}.yaml")), &text)?;
            all.extend(["---\n", &text]);
        }
    }
    fs::write(&stream, all)?;
    Ok((folder, stream))
}
