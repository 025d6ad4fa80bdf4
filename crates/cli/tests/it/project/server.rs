//! `--cluster`.

use kubemodel_testbed::{ApiServer, poll, server_version};
use serde_json::{Value, json};

use super::fixtures::{crd_value, object};
use super::sandbox::Sandbox;

/// More than one page of the list.
const CRDS: usize = 101;

#[test]
#[ignore = "needs kube-apiserver"]
fn a_cluster_is_a_source() {
    let server = ApiServer::start_with(&server_version(), &["--authorization-mode=RBAC"]);
    let sandbox = Sandbox::new();
    for index in 1..CRDS {
        let path = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
        let crd = crd_value(&format!("Filler{index}"), 1);
        assert!(server.request("POST", path, Some(&crd)).is_success());
    }
    server.install(&crd_value("Widget", 5));
    let mut config: Value =
        serde_json::from_slice(&std::fs::read(server.kubeconfig()).unwrap()).unwrap();
    let mut guest = config["users"][0].clone();
    (guest["name"], guest["user"]["as"]) = ("guest".into(), "guest".into());
    config["users"].as_array_mut().unwrap().push(guest);
    let context = json!({"name": "guest", "context": {"cluster": "local", "user": "guest"}});
    config["contexts"].as_array_mut().unwrap().push(context);
    sandbox.write("kubeconfig", config.to_string());
    for size in [1, 3, 7] {
        sandbox.write(&format!("{size}.yaml"), object("Widget", size));
    }

    // The server publishes a CRD's OpenAPI a little after it serves the kind, and lists it later still.
    let published = poll(|| {
        let index = server.request("GET", "/openapi/v3", None).body;
        let address = index["paths"]["apis/example.com/v1"]["serverRelativeURL"].as_str()?;
        let document = server.request("GET", address, None).body;
        document["components"]["schemas"]["com.example.v1.Widget"]
            .is_object()
            .then_some(())
    });
    assert!(published.is_some());

    sandbox.expect("explain widgets.spec --cluster", 0, "size");
    sandbox.expect("validate 1.yaml --cluster", 0, "");
    sandbox.expect("validate 3.yaml --cluster", 1, "three is unlucky");
    sandbox.expect("validate 7.yaml --cluster --context local", 1, "spec.size");
    sandbox.expect(
        "generate --cluster --kind Widget --kind Filler1 --out m",
        0,
        "written",
    );
    sandbox.expect("validate 1.yaml --cluster --context other", 2, "other");
    let said = sandbox.expect("validate 7.yaml --cluster --context guest", 1, "spec.size");
    assert!(said.contains("may not list the cluster's CRDs"), "{said}");
}
