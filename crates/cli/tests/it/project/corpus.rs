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
