//! The two programs, against a real API server.

use std::process::Command;

use kube::CustomResourceExt;
use kubemodel::{Model, Untyped, Value, json};
use kubemodel_testbed::{ApiServer, Running, poll};
use models::certs_example_com::v1::Certificate;
use models::site::Site;

const SITES: &str = "/apis/example.com/v1/namespaces/default/sites";

/// Upstream's CRD is not ours to keep.
fn any_rollout() -> Value {
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    json!({"metadata": {"name": "rollouts.argoproj.io"}, "spec": {
        "group": "argoproj.io", "scope": "Namespaced", "names": {"kind": "Rollout", "plural": "rollouts"},
        "versions": [{"name": "v1alpha1", "served": true, "storage": true, "schema": schema}],
    }})
}

#[test]
#[ignore = "needs kube-apiserver"]
fn the_manifests_apply() {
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
}

#[test]
#[ignore = "needs kube-apiserver"]
fn the_controller_applies_what_a_site_needs_and_reports_it() {
    let server = ApiServer::start();
    server.install(&json!(Site::crd()));
    server.install(&json!(Certificate::crd()));
    for (name, replicas) in [("shop", 2), ("wrong", -1)] {
        let spec = json!({"host": "example.com", "image": "web:1", "replicas": replicas, "issuer": {"name": "ca"}});
        let site = json!({"apiVersion": "example.com/v1", "kind": "Site", "metadata": {"name": name}, "spec": spec});
        assert!(server.request("POST", SITES, Some(&site)).is_success());
    }

    let mut controller = Command::new(env!("CARGO_BIN_EXE_controller"));
    controller
        .env_clear()
        .env("KUBECONFIG", server.kubeconfig());
    let _controller = Running(controller.spawn().unwrap());
    let applied = |name: &str| {
        let site = || server.request("GET", &format!("{SITES}/{name}"), None).body;
        poll(|| site().pointer("/status/conditions/0").cloned()).unwrap()
    };
    assert_eq!(applied("shop")["status"], "True");
    assert!(
        applied("wrong")["message"]
            .as_str()
            .unwrap()
            .contains("Deployment wrong: spec.replicas")
    );

    let only = |path: &str| {
        let list = server.request("GET", path, None).body;
        let [object] = &list["items"].as_array().unwrap()[..] else {
            panic!("{list}");
        };
        assert_eq!(object["metadata"]["ownerReferences"][0]["name"], "shop");
        assert_eq!(object["metadata"]["managedFields"][0]["operation"], "Apply");
        object["spec"].clone()
    };
    assert_eq!(only("/apis/apps/v1/deployments")["replicas"], 2);
    assert_eq!(
        only("/apis/certs.example.com/v1/certificates")["issuerRef"]["name"],
        "ca"
    );
}
