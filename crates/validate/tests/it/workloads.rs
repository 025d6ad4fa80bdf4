//! What fixtures cannot show: defaults, and updates of objects that a server has stored.

use std::sync::Arc;

use kubemodel_document::Node;
use kubemodel_schema::{Kind, Registry};
use kubemodel_validate::{Issue, Options, apply_defaults, validate};
use serde_json::{Value, json};

fn read(object: &Value) -> (Arc<Kind>, Node) {
    let text = object.to_string();
    let node = kubemodel_document::read_all(text.as_bytes())
        .unwrap()
        .remove(0)
        .root;
    let [api_version, kind] = ["apiVersion", "kind"].map(|key| object[key].as_str().unwrap());
    let registry = Registry::new(Options::default().version);
    (registry.find(api_version, kind).unwrap(), node)
}

fn update(object: &Value, old: &Value) -> Vec<Issue> {
    let (kind, mut node) = read(object);
    validate(&kind, &mut node, Some(read(old).1), &Options::default())
}

fn refused_paths(object: &Value, old: &Value) -> Vec<String> {
    let errors = update(object, old).into_iter().filter(Issue::is_error);
    errors.map(|issue| issue.path.to_string()).collect()
}

fn with_defaults(object: &Value) -> Value {
    let (kind, mut node) = read(object);
    apply_defaults(&kind, &mut node, &Options::default());
    json!(node)
}

fn workload(api_version: &str, kind: &str, pod: Value) -> Value {
    json!({
        "apiVersion": api_version,
        "kind": kind,
        "metadata": {"name": "web"},
        "spec": {
            "selector": {"matchLabels": {"app": "web"}},
            "template": {"metadata": {"labels": {"app": "web"}}, "spec": pod},
        },
    })
}

fn job() -> Value {
    let pod = json!({"restartPolicy": "Never", "containers": [{"name": "app", "image": "a"}]});
    let mut job = workload("batch/v1", "Job", pod);
    job["spec"].as_object_mut().unwrap().remove("selector");
    job
}

fn stored(object: &Value) -> Value {
    let mut stored = object.clone();
    stored["metadata"]["uid"] = json!("1234");
    stored
}

/// A pod spec that leaves out everything that has a default.
fn sparse_pod() -> Value {
    json!({
        "serviceAccount": "web",
        "hostNetwork": true,
        "resources": {"limits": {"cpu": 2, "memory": "1024Mi"}},
        "containers": [{
            "name": "app",
            "image": "nginx",
            "ports": [{"containerPort": 80}],
            "env": [{"name": "NAME", "valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}}],
            "resources": {"limits": {"cpu": 0.0005}},
            "livenessProbe": {"httpGet": {"port": 80}},
        }],
        "volumes": [
            {"name": "a"},
            {"name": "b", "projected": {"sources": [{"serviceAccountToken": {"path": "token"}}]}},
            {"name": "c", "azureDisk": {"diskName": "a", "diskURI": "https://a"}},
            {"name": "d", "iscsi": {"targetPortal": "a", "lun": 0, "iqn": "eui.0123456789abcdef"}},
        ],
        "topologySpreadConstraints": [{
            "maxSkew": 1,
            "topologyKey": "zone",
            "whenUnsatisfiable": "DoNotSchedule",
            "labelSelector": {},
            "matchLabelKeys": ["app"],
        }],
    })
}

fn pod() -> Value {
    let metadata = json!({"name": "web", "labels": {"app": "web"}});
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": sparse_pod()})
}

#[test]
fn a_pod_gets_more_defaults_than_its_template() {
    let pod = &with_defaults(&pod())["spec"];
    assert_eq!(
        pod["resources"]["requests"],
        json!({"cpu": "1m", "memory": "1Gi"})
    );
    assert_eq!(pod["containers"][0]["ports"][0]["hostPort"], 80);
    let deployment = with_defaults(&workload("apps/v1", "Deployment", sparse_pod()));
    let container = &deployment["spec"]["template"]["spec"]["containers"][0];
    assert_eq!(container["imagePullPolicy"], "Always");
    assert_eq!(container["resources"], json!({"limits": {"cpu": "1m"}}));
    assert_eq!(
        container["ports"][0],
        json!({"containerPort": 80, "protocol": "TCP"})
    );
}

#[test]
fn a_manifest_that_is_applied_again_keeps_what_the_server_added() {
    assert_eq!(update(&pod(), &stored(&with_defaults(&pod()))), []);
    assert_eq!(update(&job(), &job()), []);
    let mut old = stored(&job());
    old["spec"]["selector"] = json!({"matchLabels": {"controller-uid": "1234"}});
    old["spec"]["template"]["metadata"]["labels"]["controller-uid"] = json!("1234");
    assert_eq!(update(&job(), &old), []);
    assert_eq!(update(&old, &old), []);
    assert_eq!(
        refused_paths(&stored(&job()), &old),
        [
            "spec.selector",
            "spec.template.metadata.labels[controller-uid]",
            "spec.template"
        ]
    );
}

#[test]
fn an_error_that_was_stored_is_only_a_warning() {
    let mut deployment = workload("apps/v1", "Deployment", sparse_pod());
    let sysctls = json!({"sysctls": [{"name": "net.core.somaxconn", "value": "1"}]});
    deployment["spec"]["template"]["spec"]["securityContext"] = sysctls;
    assert_eq!(refused_paths(&deployment, &deployment).len(), 1);
    let issues = update(&deployment, &stored(&deployment));
    assert!(
        matches!(&issues[..], [issue] if !issue.is_error() && issue.rule.id() == "stored-invalid-value"),
        "{issues:?}"
    );
}

#[test]
fn a_gated_field_that_was_stored_is_kept_and_judged() {
    let mut deployment = workload("apps/v1", "Deployment", sparse_pod());
    deployment["spec"]["template"]["spec"]["volumes"][0]["image"] = json!({"reference": "a"});
    let old = stored(&deployment);
    deployment["spec"]["template"]["spec"]["volumes"][0]["image"]["pullPolicy"] = json!("Once");
    let path = "spec.template.spec.volumes[0].image.pullPolicy";
    assert_eq!(refused_paths(&deployment, &old), [path]);
}

#[test]
fn an_error_in_an_entry_is_marked_there_and_its_path_at_the_map() {
    let mut pod = pod();
    pod["metadata"]["labels"]["tier"] = json!("a b");
    let (kind, mut node) = read(&pod);
    let issue = validate(&kind, &mut node, None, &Options::default()).remove(0);
    let text = pod.to_string();
    assert_eq!(&text[issue.span.range()], r#""a b""#);
    assert_eq!(&text[issue.path_span(&node).range()], r#""labels""#);
}

mod server {
    use kubemodel_testbed::ApiServer;

    use super::*;

    /// Without the zero values that Go writes or leaves out as it pleases.
    fn essence(value: &Value) -> Value {
        match value {
            Value::Array(items) => items.iter().map(essence).collect(),
            Value::Object(map) => {
                let entries = map.iter().map(|(key, value)| (key.clone(), essence(value)));
                let zeros = [json!(null), json!({}), json!(0), json!(false), json!("")];
                entries
                    .filter(|(_, value)| !zeros.contains(value))
                    .collect()
            }
            scalar => scalar.clone(),
        }
    }

    #[test]
    #[ignore = "needs kube-apiserver"]
    fn our_defaults_are_the_servers() {
        let server = ApiServer::start();
        let mut job = workload("batch/v1", "Job", sparse_pod());
        job["spec"]["manualSelector"] = json!(true);
        job["spec"]["template"]["spec"]["restartPolicy"] = json!("Never");
        let apps = ["Deployment", "DaemonSet", "ReplicaSet", "StatefulSet"];
        let apps = apps.map(|kind| workload("apps/v1", kind, sparse_pod()));
        for object in apps.into_iter().chain([job, pod()]) {
            let kind = read(&object).0;
            let root = if kind.group.is_empty() { "api" } else { "apis" };
            let (version, plural) = (kind.api_version(), &kind.plural);
            let address = format!("/{root}/{version}/namespaces/default/{plural}?dryRun=All");
            let reply = server.request("POST", &address, Some(&object)).body;
            let ours = with_defaults(&object);
            assert_eq!(essence(&ours["spec"]), essence(&reply["spec"]), "{reply}");
        }
    }
}
