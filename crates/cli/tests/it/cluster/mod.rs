//! `--admission` and `--references`.

mod seeded;
mod server;

use std::collections::BTreeSet;

use kubemodel_validate::Rule;

use crate::render::{assert_marks_hold, findings, unpack, unpack_fixture};

#[test]
fn admission_marks_the_line_that_is_refused() {
    assert_marks_hold("admission.txt", "--admission");
    assert_marks_hold("policies.txt", "--admission");
}

#[test]
fn references_mark_contradictions_and_near_misses() {
    assert_marks_hold("references.txt", "--references");
}

#[test]
fn every_rule_is_expected_by_a_fixture() {
    let marks =
        ["admission.txt", "policies.txt", "references.txt"].map(|it| unpack_fixture(it).expected());
    let expected: BTreeSet<_> = marks
        .iter()
        .flatten()
        .filter_map(|it| it.split(' ').nth(1))
        .collect();
    assert_eq!(
        expected,
        Rule::all()
            .filter(|it| it.is_about_cluster())
            .map(Rule::id)
            .collect()
    );
}

#[test]
fn neither_runs_unless_it_is_asked_for() {
    for name in ["admission.txt", "policies.txt", "references.txt"] {
        let folder = unpack_fixture(name);
        let line = "validate . -o json --ignore-missing-schemas";
        assert_eq!(findings(&folder.run(line)), [].into());
        folder.0.write(
            "kubemodel.toml",
            "format = 1\n[validate]\nadmission = true\nreferences = true\n",
        );
        assert!(findings(&folder.run(line)).is_superset(&folder.expected()));
        assert_eq!(
            findings(&folder.run(&format!("{line} --no-admission --no-references"))),
            [].into()
        );
    }
}

#[test]
fn a_level_stands_for_namespaces_that_are_not_in_the_input() {
    let folder = unpack("=== web.yaml\nDEPLOYMENT\n      hostPID: true\n");
    let found = || findings(&folder.run("validate . -o json --pod-security baseline"));
    assert_eq!(found(), ["web.yaml:15 pods-refused".into()].into());
    folder.0.write(
        "namespace.yaml",
        "{apiVersion: v1, kind: Namespace, metadata: {name: default}}",
    );
    assert_eq!(found(), [].into());
}

#[test]
#[ignore = "needs kustomize"]
fn objects_of_different_clusters_are_no_neighbours() {
    let folder = unpack(
        "=== one/kustomization.yaml\nresources: [web.yaml]\n=== one/web.yaml\nDEPLOYMENT\n\
         === two/kustomization.yaml\nresources: [service.yaml]\n=== two/service.yaml\n\
         {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: wbe}, ports: [{port: 80}]}}\n",
    );
    let found = || findings(&folder.render("validate . -o json --render"));
    assert_eq!(found(), [].into());
    folder
        .0
        .write("kustomization.yaml", "resources: [one, two]");
    assert_eq!(
        found(),
        ["two/service.yaml:1 unmatched-selector".into()].into()
    );
}
