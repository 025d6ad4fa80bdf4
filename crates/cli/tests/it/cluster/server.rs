//! Admission, beside a real server's.

use kubemodel_testbed::{ApiServer, poll};
use serde_json::{Value, json};

use super::seeded;
use crate::folder::{Folder, Outcome};
use crate::render::{findings, unpack, unpack_fixture};
use crate::samples;

fn collection(object: &Value) -> String {
    let kind = object["kind"].as_str().unwrap().to_lowercase();
    let plural = kind
        .strip_suffix('y')
        .map_or(format!("{kind}s"), |stem| format!("{stem}ies"));
    let version = object["apiVersion"].as_str().unwrap();
    let namespace = object["metadata"]["namespace"]
        .as_str()
        .map(|it| format!("/namespaces/{it}"));
    format!(
        "/{}/{version}{}/{plural}",
        if version == "v1" { "api" } else { "apis" },
        namespace.unwrap_or_default()
    )
}

fn create(server: &ApiServer, object: &Value) -> bool {
    server
        .request("POST", &collection(object), Some(object))
        .is_success()
}

fn dry_run(server: &ApiServer, object: &Value) -> Result<(), Value> {
    let reply = server.request(
        "POST",
        &format!("{}?dryRun=All", collection(object)),
        Some(object),
    );
    reply
        .is_success()
        .then_some(())
        .ok_or_else(|| reply.body["message"].clone())
}

fn namespace(name: &str, labels: Value) -> Value {
    json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}})
}

/// Spreads `objects` over the namespaces in `setup`, and compares each verdict with the server's.
fn assert_agreement(server: &ApiServer, setup: &[Value], mut objects: Vec<Value>) {
    let namespaces = setup.iter().filter(|it| it["kind"] == "Namespace").cycle();
    for (number, (object, namespace)) in objects.iter_mut().zip(namespaces).enumerate() {
        object["metadata"]["name"] = json!(format!("object-{number}"));
        object["metadata"]["namespace"] = namespace["metadata"]["name"].clone();
    }
    let stream: String = objects
        .iter()
        .chain(setup)
        .map(|it| format!("{it}\n"))
        .collect();
    let report = Folder::with(&[])
        .pipe(&stream, "validate - --admission -o json")
        .json();
    let (mut refused, mut disagreements) = (0, Vec::new());
    for (object, ours) in objects.iter().zip(report["resources"].as_array().unwrap()) {
        let theirs = dry_run(server, object);
        refused += usize::from(theirs.is_err());
        if theirs.is_ok() != (ours["status"] == "valid") {
            disagreements.push(format!(
                "{object}\n  server: {theirs:?}\n  ours: {}",
                ours["issues"]
            ));
        }
    }
    assert!(
        disagreements.is_empty(),
        "{} differ:\n{}",
        disagreements.len(),
        disagreements[..disagreements.len().min(3)].join("\n")
    );
    assert!(
        (objects.len() / 10..objects.len() * 9 / 10).contains(&refused),
        "{refused} are refused"
    );
}

#[test]
#[ignore = "needs a server"]
fn seeded_pods_get_the_servers_answer_at_every_level_and_version() {
    let server = ApiServer::start_with_admission(&["PodSecurity"]);
    let mut setup = vec![namespace(
        "open",
        json!({"pod-security.kubernetes.io/enforce": "privileged"}),
    )];
    for level in ["baseline", "restricted"] {
        for version in (0..=38)
            .map(|minor| format!("v1.{minor}"))
            .chain(["latest".into()])
        {
            let labels = json!({"pod-security.kubernetes.io/enforce": level, "pod-security.kubernetes.io/enforce-version": version});
            setup.push(namespace(
                &format!("{level}-{}", version.replace('.', "-")),
                labels,
            ));
        }
    }
    assert!(setup.iter().all(|it| create(&server, it)));
    assert_agreement(
        &server,
        &setup,
        samples(seeded::pod_with_privileges(), 5000),
    );
}

#[test]
#[ignore = "needs a server"]
fn seeded_pods_get_the_servers_answer_under_seeded_limit_ranges() {
    let server = ApiServer::start_with_admission(&["LimitRanger"]);
    let mut setup = Vec::new();
    for (number, limits) in samples(seeded::limits(), 100).into_iter().enumerate() {
        let name = format!("team-{number}");
        let metadata = json!({"name": "limits", "namespace": name});
        let range = json!({"apiVersion": "v1", "kind": "LimitRange", "metadata": metadata, "spec": {"limits": limits}});
        setup.extend(
            [namespace(&name, json!({})), range]
                .into_iter()
                .filter(|it| create(&server, it)),
        );
    }
    assert_agreement(
        &server,
        &setup,
        samples(seeded::object_with_resources(), 5000),
    );
}

#[test]
#[ignore = "needs a server"]
fn the_policies_of_the_fixture_hold_on_a_server_and_can_be_read_from_it() {
    let (server, fixture) = (ApiServer::start(), unpack_fixture("policies.txt"));
    let objects = |file| -> Vec<Value> {
        let documents = kubemodel_document::parse_all(&fixture.0.read(file)).unwrap();
        documents.iter().map(|it| json!(it.root)).collect()
    };
    assert!(
        objects("policies.yaml")
            .iter()
            .all(|it| create(&server, it))
    );
    let verdicts = || {
        objects("objects.yaml")
            .iter()
            .map(|it| dry_run(&server, it).is_ok())
            .collect::<Vec<_>>()
    };
    let folder = unpack(&format!(
        "=== objects.yaml\n{}",
        fixture.0.read("objects.yaml")
    ));
    let command = folder
        .command("validate . --admission --cluster -o json")
        .env("KUBECONFIG", server.kubeconfig());
    let outcome = Outcome::of(command);
    assert_eq!(findings(&outcome), folder.expected());
    let report = outcome.json();
    let ours: Vec<_> = report["resources"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["status"] == "valid")
        .collect();
    // The server takes a moment to load a policy.
    assert!(
        poll(|| (verdicts() == ours).then_some(())).is_some(),
        "{:?} and {ours:?}",
        verdicts()
    );
}
