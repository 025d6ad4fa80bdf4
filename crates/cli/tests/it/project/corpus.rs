//! The catalog's own versions, with the corpus as the mirror.

use super::sandbox::{Sandbox, expect};

const CERTIFICATE: &str = "apiVersion: cert-manager.io/v1\nkind: Certificate\nmetadata: {name: a}\n\
    spec: {secretName: a, issuerRef: {name: b}}\n";

fn mirrored(sandbox: &Sandbox, line: &str, code: i32, words: &str) {
    let mirror = kubemodel_testbed::corpus()
        .join("upstream")
        .canonicalize()
        .unwrap();
    expect(
        sandbox.command(line).env("KUBEMODEL_MIRROR", mirror),
        code,
        words,
    );
}

#[test]
#[ignore = "needs the corpus"]
fn a_new_project_works_offline_once_its_packages_are_added() {
    let sandbox = Sandbox::new();
    mirrored(
        &sandbox,
        "add cert-manager gateway-api",
        0,
        "Added gateway-api v",
    );
    sandbox.expect("generate --offline", 0, "written");
    sandbox.expect("update --offline", 0, "Kept cert-manager");
    sandbox.expect("generate --check --offline", 0, "up to date");
    sandbox.write("a.yaml", CERTIFICATE.replace("secretName", "secretname"));
    sandbox.expect("validate a.yaml --offline", 1, "secretName");
    assert!(sandbox.mirror.take_requests().is_empty());
}

#[test]
#[ignore = "needs the corpus"]
fn a_lock_keeps_its_files_when_the_catalog_pins_others() {
    let sandbox = Sandbox::new();
    let project = "format = 1\n[sources]\neck = { package = \"elastic-cloud\" }\n";
    let lock = r#"format = 1

[sources.eck]
package = "elastic-cloud"

[[sources.eck.repositories]]
name = "elastic/cloud-on-k8s"
ref = "v3.5.0"
commit = "386c7b14f2d1bbb7f2af1e7da997e64875f16e47"

[sources.eck.repositories.files]
"config/crds/v1/resources/kibana.k8s.elastic.co_kibanas.yaml" = "sha256:ce66e786749a516a90db42aee483cd95dba42277fbeeacc29e0f6cd4e76a8d4b"
"#;
    sandbox.write("kubemodel.toml", project);
    sandbox.write("kubemodel.lock", lock);
    // Only the generated CRD, and not the installed one, asks for the pod's containers.
    let kibana = "apiVersion: kibana.k8s.elastic.co/v1\nkind: Kibana\nmetadata: {name: a}\n\
        spec: {version: 9.0.0, podTemplate: {spec: {priority: 1}}}\n";
    sandbox.write("a.yaml", kibana);
    mirrored(&sandbox, "validate a.yaml", 1, "containers");
    assert_eq!(sandbox.read("kubemodel.lock"), lock);
    mirrored(&sandbox, "update", 0, "eck");
    sandbox.expect("validate a.yaml --offline", 0, "");
}

#[test]
#[ignore = "needs the corpus"]
fn fetch_gets_what_the_input_needs() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", CERTIFICATE);
    mirrored(&sandbox, "validate a.yaml --fetch", 0, "");
    sandbox.expect("validate a.yaml --fetch --offline", 0, "");
    sandbox.expect(
        "validate a.yaml",
        1,
        "the package cert-manager has this kind",
    );
}

#[test]
#[ignore = "needs the corpus"]
fn fetch_fails_a_version_that_the_package_has_dropped() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", CERTIFICATE.replace("/v1", "/v1alpha2"));
    let line = "validate a.yaml --fetch --ignore-missing-schemas";
    mirrored(&sandbox, line, 1, "use cert-manager.io/v1");
}
