//! `validate --render` on a folder of overlays, beside the same builds alone.

use std::fs;
use std::process::Command;

use anyhow::Result;

use super::measure::Bench;

const OVERLAYS: usize = 40;
const SERVICES: usize = 20;

pub fn run(bench: &Bench) -> Result<()> {
    let folder = bench.scratch.join("overlays");
    let write = |path: &str, text: &str| {
        fs::create_dir_all(folder.join(path).with_file_name(""))?;
        fs::write(folder.join(path), text)
    };
    let manifests = fs::read_to_string(crate::root().join("examples/manifests/web.yaml"))?;
    let mut resources = String::from("resources:\n");
    for number in 0..SERVICES {
        let name = format!("web-{number}");
        write(
            &format!("base/{name}.yaml"),
            &manifests.replace("web", &name),
        )?;
        resources += &format!("- {name}.yaml\n");
    }
    write("base/kustomization.yaml", &resources)?;
    for number in 0..OVERLAYS {
        let patch =
            "{target: {kind: Deployment}, patch: '- {op: add, path: /spec/paused, value: true}'}";
        let overlay =
            format!("resources: [../base]\nnamespace: team-{number}\npatches: [{patch}]\n");
        write(&format!("team-{number}/kustomization.yaml"), &overlay)?;
    }
    let in_folder = |program: &std::ffi::OsStr, arguments: &[&str]| {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&folder);
        Ok(command)
    };
    let validate = ["validate", ".", "--render", "--no-project", "--jobs=2"];
    let builds = ["-c", "ls -d team-* | xargs -P 2 -n 1 kustomize build"];
    bench.compare(
        &format!("`--render` on {OVERLAYS} overlays of {SERVICES} services, on 2 threads"),
        &|| in_folder(bench.kubemodel.as_os_str(), &validate),
        "the builds alone",
        Some(&|| in_folder("sh".as_ref(), &builds)),
    )
}
