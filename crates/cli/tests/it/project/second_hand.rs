//! Second-hand packages, and the names of packages beside paths.

use kubemodel_catalog::COLLECTION;
use serde_json::Value;

use super::fixtures::crd;
use super::sandbox::{Sandbox, expect};

const POOL: &str = "apiVersion: cilium.io/v2\nkind: CiliumLoadBalancerIPPool\nmetadata: {name: a}\n\
    spec: {disabled: false, allowFirstLastIPs: 'No'}\n";

fn mirrored(sandbox: &Sandbox, line: &str, code: i32, words: &str) -> String {
    let mirror = kubemodel_testbed::corpus().join("upstream").canonicalize();
    let mut command = sandbox.command(line);
    expect(
        command.env("KUBEMODEL_MIRROR", mirror.unwrap()),
        code,
        words,
    )
}

#[test]
fn they_are_listed_with_their_origin() {
    let sandbox = Sandbox::new();
    sandbox.expect("packages cilium", 0, &format!("from: {COLLECTION}"));
    sandbox.expect("packages ciliumnode", 0, "second-hand");
    let all: Value = serde_json::from_str(&sandbox.expect("packages -o json", 0, "")).unwrap();
    let all = all["packages"].as_array().unwrap();
    let kinds = all.iter().map(|it| it["kinds"].as_array().unwrap().len());
    assert!(all.len() >= 400 && kinds.sum::<usize>() >= 8000);
    let tier = |name: &str| &all.iter().find(|it| it["name"] == name).unwrap()["secondHand"];
    assert_eq!(
        (tier("cilium"), tier("keda")),
        (&true.into(), &false.into())
    );
}

#[test]
fn their_version_cannot_be_chosen() {
    let sandbox = Sandbox::new();
    let words = "its version cannot be chosen";
    sandbox.expect("add cilium@v1.18.0", 2, words);
    sandbox.expect("explain cnp --package cilium@v1.18.0", 2, words);
    sandbox.write(
        "kubemodel.toml",
        "format = 1\nsources.cilium = { package = 'cilium' }",
    );
    sandbox.expect("update cilium@v1.18.0", 2, words);
    sandbox.replace("kubemodel.toml", " }", ", ref = 'v1.18.0' }");
    sandbox.expect("update", 2, words);
    assert!(sandbox.mirror.take_requests().is_empty());
}

#[test]
fn only_the_files_of_the_kinds_in_use_are_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", POOL);
    for line in [
        "validate a.yaml --fetch",
        "validate a.yaml --package cilium",
        "explain lbippool --fetch",
    ] {
        sandbox.command(line).output().unwrap();
        let [request] = sandbox.mirror.take_requests().try_into().unwrap();
        assert!(request.ends_with("/cilium.io/ciliumloadbalancerippool.yaml"));
    }
}

#[test]
fn fetch_does_without_a_newer_package_that_the_mirror_lacks() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", POOL);
    sandbox.write(
        "b.yaml",
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}",
    );
    let said = sandbox.expect("validate . --fetch", 1, "no schema is known");
    assert!(said.contains("404"), "{said}");
    sandbox.expect(
        "validate . --fetch --ignore-missing-schemas --offline",
        0,
        "1 skipped",
    );
    sandbox.expect(
        "validate . --package cilium --ignore-missing-schemas",
        2,
        "404",
    );
    sandbox.write("a.yaml", "{apiVersion: keda.sh/v1alpha1, kind: ScaledJob}");
    sandbox.expect("validate . --fetch --ignore-missing-schemas", 2, "404");
}

#[test]
fn a_path_wins_over_a_name_that_the_first_release_did_not_have() {
    let sandbox = Sandbox::new();
    sandbox.write("cilium/widget.json", crd("Widget", 5));
    sandbox.write("keda/widget.json", crd("Widget", 5));
    let said = sandbox.expect("generate cilium --out m", 0, "written");
    assert_eq!(said.matches("`--package cilium`").count(), 1, "{said}");
    assert!(sandbox.path("m/example_com").is_dir());
    assert!(
        !sandbox
            .expect("generate ./cilium --out m", 0, "")
            .contains("note")
    );
    for line in [
        "generate keda --out m",
        "generate --package cilium --out m",
        "add --package cilium",
    ] {
        sandbox.expect(line, 2, "cannot download");
    }
    sandbox.expect("add cilium", 0, "`--package cilium`");
    assert!(sandbox.read("kubemodel.toml").contains("path = \"cilium\""));
}

#[test]
#[ignore = "needs the corpus"]
fn under_fetch_what_may_be_newer_than_the_copy_is_a_warning() {
    let sandbox = Sandbox::new();
    for (from, to, code, words) in [
        ("disabled", "paused", 0, "second-hand package cilium from"),
        ("'No'", "Maybe", 0, "second-hand-schema"),
        ("false", "7", 1, "spec.disabled"),
        ("name: a", "name: a, lables: {}", 1, "metadata.lables"),
        ("/v2", "/v9", 1, "no schema is known"),
    ] {
        sandbox.write("a.yaml", POOL.replace(from, to));
        mirrored(&sandbox, "validate a.yaml --fetch", code, words);
        mirrored(&sandbox, "validate a.yaml --package cilium", 1, COLLECTION);
    }
    let ignored = POOL.replace("disabled", "paused");
    sandbox.write(
        "a.yaml",
        ignored.replace("spec", "# kubemodel: ignore second-hand-schema\nspec"),
    );
    mirrored(
        &sandbox,
        "validate a.yaml --fetch --deny-warnings",
        0,
        "1 finding ignored",
    );
}

#[test]
#[ignore = "needs the corpus"]
fn every_command_takes_one() {
    let sandbox = Sandbox::new();
    mirrored(
        &sandbox,
        "explain CiliumNetworkPolicy.spec --fetch",
        0,
        "endpointSelector",
    );
    mirrored(
        &sandbox,
        "generate cilium --kind CiliumNode --out m",
        0,
        COLLECTION,
    );
    mirrored(&sandbox, "diff cilium cilium", 0, "0 breaking");
    sandbox.empty_cache();
    mirrored(&sandbox, "add cilium", 0, "Their version cannot be chosen");
    sandbox.write("a.yaml", POOL);
    sandbox.expect("validate a.yaml --offline", 0, "1 valid");
    sandbox.expect("update --offline", 0, "Kept cilium");
}
