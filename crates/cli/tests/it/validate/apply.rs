//! `--apply`, `--field-manager`, `--feature-gates` and `--runtime-config`.

use kubemodel_testbed::{ApiServer, server_version};

use super::{config_map, issues};
use crate::folder::{Folder, Outcome};

const DEPLOYMENT: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: app}]}
";

/// A name that takes a feature gate, and an API that is off by default.
const GATED: &str = "\
apiVersion: v1
kind: Service
metadata: {name: 2048-game}
spec: {ports: [{port: 80}]}
---
apiVersion: resource.k8s.io/v1beta2
kind: DeviceClass
metadata: {name: gpu}
spec: {}
";
const GATES: &str = "--feature-gates=RelaxedServiceNameValidation=true";
const APIS: &str = "--runtime-config=resource.k8s.io/v1beta2";

#[test]
fn the_way_to_apply_comes_from_the_flag_or_the_project() {
    let new = format!("{DEPLOYMENT}  strategy:\n    type: Recreate\n");
    let project = "format = 1\n[validate]\napply = \"server\"\n";
    let folder = Folder::with(&[
        ("old.yaml", DEPLOYMENT),
        ("new.yaml", &new),
        ("kubemodel.toml", project),
    ]);
    let run =
        |flags| issues(&folder.run(&format!("validate new.yaml --old old.yaml -o json {flags}")));
    assert_eq!(run(""), ["9 error spec.strategy.rollingUpdate"]);
    assert_eq!(
        run("--no-project"),
        ["9 warning spec.strategy.rollingUpdate"]
    );
    assert_eq!(run("--apply client"), [""; 0]);
    assert_eq!(run("--apply replace"), [""; 0]);
}

#[test]
fn the_servers_flags_come_from_ours_or_the_project() {
    let project = "format = 1\n[validate]\nfeature-gates = [\"RelaxedServiceNameValidation=true\"]\n\
                   runtime-config = \"api/beta=true\"\n";
    let folder = Folder::with(&[("a.yaml", GATED), ("kubemodel.toml", project)]);
    let run = |flags: &str| issues(&folder.run(&format!("validate a.yaml -o json {flags}")));
    assert_eq!(
        run("--no-project"),
        ["3 error metadata.name", "6 warning apiVersion"]
    );
    assert_eq!(run(&format!("--no-project {GATES} {APIS}")), [""; 0]);
    assert_eq!(run(""), [""; 0]);
    assert_eq!(run(&format!("{APIS}=false")), ["6 error apiVersion"]);
    let misspelt = folder.run("validate a.yaml --feature-gates ImageVolumes=true");
    assert!(
        misspelt.code == 2 && misspelt.err.contains("mean ImageVolume?"),
        "{}",
        misspelt.err
    );
}

#[test]
#[ignore = "needs kube-apiserver"]
fn a_cluster_shows_its_flags_and_its_managers() {
    let server = ApiServer::start_with(&server_version(), &[GATES, APIS]);
    let folder = Folder::with(&[
        ("a.yaml", GATED),
        ("theirs.yaml", &config_map("app", "size: small")),
        ("ours.yaml", &config_map("app", "size: large")),
    ]);
    let command = folder.command("validate a.yaml --cluster -o json");
    let outcome = Outcome::of(command.env("KUBECONFIG", server.kubeconfig()));
    assert_eq!(issues(&outcome), [""; 0]);

    let kubectl = |line: &str| {
        let mut kubectl = server.kubectl();
        kubectl.args(line.split(' ')).current_dir(folder.path());
        kubectl.output().unwrap()
    };
    kubectl("apply --server-side --field-manager tuner -f theirs.yaml");
    let live = kubectl("get configmap app -o yaml --show-managed-fields").stdout;
    folder.0.write("live.yaml", live);
    for (manager, code) in [("tuner", 0), ("deploy", 1)] {
        let flags = format!("--field-manager {manager}");
        let theirs = kubectl(&format!(
            "apply --server-side --dry-run=server {flags} -f ours.yaml"
        ));
        let ours = folder.run(&format!(
            "validate ours.yaml --old live.yaml --apply server {flags}"
        ));
        assert_eq!(
            (theirs.status.code(), ours.code),
            (Some(code), code),
            "{}",
            ours.out
        );
    }
}
