//! Findings: their places, related places and fixes.

use std::sync::Arc;

use kubemodel_check::{File, History, Manifest, Old, Status};
use kubemodel_document::parse_all;

use crate::{NONE, ROLLOUT, SERVICE, config_map, findings, judge, judge_with, settings};

#[test]
fn each_fault_of_the_input_has_a_rule_of_its_own() {
    for (text, expected) in [
        ("a: [\n", "syntax"),
        ("a: {{ .Values.a }}\n", "unrendered-template"),
        ("kind: Pod\n", "missing-type"),
        ("{apiVersion: a.io/v1, kind: Pear}", "missing-schema"),
        ("{apiVersion: batch/v1beta1, kind: CronJob}", "removed-api"),
        ("{apiVersion: apps/v2, kind: Deployment}", "unserved-api"),
        (&"[".repeat(400), "document-limit"),
        (&config_map("a: x\n  a: z"), "duplicate-key"),
        (&config_map("on: x"), "non-string-key"),
        (&config_map("a: x\n  <<: {a: z}"), "merge-overwrites-key"),
    ] {
        let resources = judge(text);
        let rules: Vec<_> = resources[0]
            .findings
            .iter()
            .map(|it| it.rule.id())
            .collect();
        assert_eq!(rules, [expected], "{text}");
    }
}

#[test]
fn a_fix_is_an_edit_that_removes_the_finding() {
    for line in [
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, dada: {}}",
        "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: yes}}",
        "{apiVersion: v1, kind: ConfigMpa, metadata: {name: a}}",
        "{apiversion: v1, kind: ConfigMap, metadata: {name: a}}",
        r#"{"apiVersion": "core/v1", "kind": "ConfigMap", "metadata": {"name": "a"}}"#,
    ] {
        let finding = &judge(line)[0].findings[0];
        let replacement = finding.suggestion.as_ref().unwrap().replacement.as_ref();
        let mut fixed = line.to_owned();
        let range = finding.place.start.column - 1..finding.place.end.column - 1;
        fixed.replace_range(range, replacement.expect(line));
        assert_eq!(findings(&judge(&fixed)), NONE, "{fixed}");
    }
}

#[test]
fn identical_copies_are_one_neighbour_and_others_are_none() {
    let is_refused =
        |others: &[&str]| judge(&[&[ROLLOUT], others].concat().join("---\n"))[0].is_failure();
    let respelt = "kind: Service\napiVersion: v1\nmetadata: {name: web} # again\n\
        spec: {ports: [{port: 80}], selector: {app: 'b'}}\n";
    assert!(!is_refused(&[]));
    assert!(is_refused(&[SERVICE]));
    assert!(is_refused(&[SERVICE, SERVICE, respelt]));
    assert!(!is_refused(&[
        SERVICE,
        SERVICE,
        &SERVICE.replace("80", "81")
    ]));
    assert!(!is_refused(&[&SERVICE.replace("app: b", "app: '${APP}'")]));
}

#[test]
fn a_finding_points_into_the_neighbour_that_causes_it() {
    let resources = judge(&format!("{ROLLOUT}---\n{SERVICE}"));
    let place = &resources[0].findings[0].related[0].place;
    assert_eq!(place.start.line, 3);
    assert!(place.excerpt.as_ref().unwrap().before.contains("selector"));
}

#[test]
fn only_what_a_create_would_pass_points_at_the_old_object() {
    let old = config_map("a: x") + "immutable: true\n";
    let history = || {
        let file = Arc::new(File {
            name: "old.yaml".into(),
            ..File::default()
        });
        let mut manifests = Manifest::all_in(&file, parse_all(&old).unwrap().remove(0));
        History {
            old: Old::Found(manifests.remove(0)),
            earlier_line: None,
        }
    };
    let new = config_map("a: z") + "immutable: true\nstray: 1\n";
    let resource = judge_with(&mut settings(), &new, history).remove(0);
    assert_eq!(resource.status, Status::Invalid);
    let related = resource.findings.iter().map(|finding| {
        let files = finding.related.iter().map(|it| it.place.file.name.as_str());
        (finding.path.to_string(), files.collect::<Vec<_>>())
    });
    assert_eq!(
        related.collect::<Vec<_>>(),
        [("data".into(), vec!["old.yaml"]), ("stray".into(), vec![])]
    );
}
