//! One object in a project that has many packages, beside the same object without a project.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use kubemodel_catalog::{Package, Project};

use super::measure::Bench;
use crate::process::run as run_command;

const CONFIG_MAP: &str = "\
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {level: debug}
";

const HTTP_ROUTE: &str = "\
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web}
spec:
  parentRefs: [{name: public}]
  hostnames: [example.com]
  rules:
  - matches: [{path: {type: PathPrefix, value: /}}]
    backendRefs: [{name: web, port: 80}]
";

pub fn run(bench: &Bench, mirror: &Path) -> Result<()> {
    let folder = bench.scratch.join("project");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir(&folder)?;
    let kubemodel = |subcommand: &str| {
        let mut command = Command::new(&bench.kubemodel);
        command.arg(subcommand).current_dir(&folder);
        command.env("KUBEMODEL_CACHE", folder.join("cache"));
        command.env("KUBEMODEL_MIRROR", mirror);
        command
    };
    let mut names = Vec::new();
    for name in Package::names() {
        if Package::named(name)?.is_in(mirror) {
            names.push(name);
        }
    }
    let mut add = kubemodel("add");
    add.args(["--project", Project::FILE]).args(&names);
    run_command(add.stdout(std::process::Stdio::null()))?;

    let packages = names.len();
    for (kind, text) in [("ConfigMap", CONFIG_MAP), ("HTTPRoute", HTTP_ROUTE)] {
        fs::write(folder.join("object.yaml"), text)?;
        let validate = |flag: &str| {
            let mut command = kubemodel("validate");
            command.args(["object.yaml", flag]);
            Ok(command)
        };
        bench.compare(
            &format!("One {kind} in a project of {packages} packages"),
            &|| validate("--offline"),
            "without a project",
            Some(&|| validate("--no-project")),
        )?;
    }
    Ok(())
}
