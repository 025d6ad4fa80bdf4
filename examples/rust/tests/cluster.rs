//! The two programs, against a real API server.

use std::process::Command;

use kubemodel::{Model, Untyped, Value, json};
use kubemodel_testbed::{ApiServer, Running, poll};

const BACKUPS: &str = "/apis/example.com/v1/namespaces/default/backups";

/// Upstream's CRD is not ours to keep, and the controller does not look at Rollouts.
fn any_rollout() -> Value {
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    json!({"metadata": {"name": "rollouts.argoproj.io"}, "spec": {
        "group": "argoproj.io", "scope": "Namespaced", "names": {"kind": "Rollout", "plural": "rollouts"},
        "versions": [{"name": "v1alpha1", "served": true, "storage": true, "schema": schema}],
    }})
}

#[test]
#[ignore = "needs kube-apiserver"]
fn the_manifests_apply_and_the_controller_acts_on_them() {
    let server = ApiServer::start();
    server.install(&json!(
        Untyped::from_yaml(include_str!("../../crds/backup.yaml")).unwrap()
    ));
    server.install(&any_rollout());

    let manifests = Command::new(env!("CARGO_BIN_EXE_manifests"))
        .output()
        .unwrap();
    let file = server.kubeconfig().with_file_name("manifests.yaml");
    std::fs::write(&file, manifests.stdout).unwrap();
    // The server checks the fields, so kubectl need not wait for their OpenAPI to be published.
    let applied = server
        .kubectl()
        .args(["apply", "--server-side", "--validate=false", "-f"])
        .arg(file)
        .output()
        .unwrap();
    let said = String::from_utf8([applied.stdout, applied.stderr].concat()).unwrap();
    assert_eq!(
        said.matches("/shop serverside-applied").count(),
        3,
        "{said}"
    );

    // The CRD's pattern takes this schedule, and no CronJob does.
    let spec = json!({"schedule": "0 25 * * *", "destination": {"bucket": "copies"}});
    let late = json!({"apiVersion": "example.com/v1", "kind": "Backup", "metadata": {"name": "late"}, "spec": spec});
    assert!(server.request("POST", BACKUPS, Some(&late)).is_success());

    let mut controller = Command::new(env!("CARGO_BIN_EXE_controller"));
    controller
        .env_clear()
        .env("KUBECONFIG", server.kubeconfig());
    let _controller = Running(controller.spawn().unwrap());
    let phase = |name: &str| {
        poll(|| {
            let backup = server
                .request("GET", &format!("{BACKUPS}/{name}"), None)
                .body;
            backup["status"]["phase"].as_str().map(String::from)
        })
    };
    assert_eq!(
        [phase("shop").unwrap(), phase("late").unwrap()],
        ["Scheduled", "Failed"]
    );
    let cron_jobs = server.request("GET", "/apis/batch/v1/cronjobs", None).body;
    let [cron_job] = &cron_jobs["items"].as_array().unwrap()[..] else {
        panic!("{cron_jobs}");
    };
    assert_eq!(cron_job["metadata"]["ownerReferences"][0]["name"], "shop");
    assert_eq!(cron_job["spec"]["schedule"], "0 3 * * *");
}
