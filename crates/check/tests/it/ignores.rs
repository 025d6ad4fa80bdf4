//! Ignoring findings, in comments and for a whole project.

use std::sync::Arc;

use kubemodel_check::{File, FileFilter, History, Ignore, Place, Settings, Status};
use kubemodel_document::Position;

use crate::{NONE, config_map, findings, judge, judge_with};

#[test]
fn a_comment_applies_to_its_own_line_or_the_next() {
    for data in [
        "on: x # kubemodel: ignore non-string-key",
        "on: x  #kubemodel:ignore non-string-key -- the workflow wants it",
        "on: x # other-tool: skip # kubemodel: ignore[non-string-key]\r",
        "# kubemodel: ignore non-string-key\n\n  # More words.\n  on: x",
        "on: | # kubemodel: ignore non-string-key\n    text",
    ] {
        let resources = judge(&config_map(data));
        assert_eq!(findings(&resources), NONE, "{data}");
        assert_eq!((resources[0].ignored, &resources[0].note), (1, &None));
    }
    let both = config_map("on: x\n  yes: z # kubemodel: ignore non-string-key, duplicate-key");
    assert_eq!(findings(&judge(&both)), ["6 non-string-key data"]);
}

#[test]
fn text_in_a_string_is_no_comment() {
    for data in [
        "a: |\n    # kubemodel: ignore non-string-key\n  on: x",
        "a: >-\n    b\n\n    # kubemodel: ignore non-string-key\n  on: x",
        "on: 'x # kubemodel: ignore non-string-key'",
    ] {
        let resources = judge(&config_map(data));
        let rules: Vec<_> = resources[0]
            .findings
            .iter()
            .map(|it| it.rule.id())
            .collect();
        assert_eq!(rules, ["non-string-key"], "{data}");
    }
}

#[test]
fn a_comment_that_matches_nothing_is_a_warning() {
    for (comment, hint) in [
        ("ignore duplicate-key", "remove this ignore"),
        ("ignore duplicate-kye", "did you mean `duplicate-key`?"),
        ("ignore", "`kubemodel rules` lists the ids"),
    ] {
        let resources = judge(&config_map(&format!("a: x # kubemodel: {comment}")));
        assert_eq!(findings(&resources), ["6 unused-ignore"]);
        assert_eq!(resources[0].findings[0].hint(), Some(hint));
    }
}

#[test]
fn a_comment_in_a_list_goes_with_its_item() {
    let item = |comment| {
        format!(
            "- apiVersion: v1\n  kind: ConfigMap\n  metadata: {{name: a}}\n  data: {{on: x}}{comment}\n"
        )
    };
    let items = [item(" # kubemodel: ignore non-string-key"), item("")].concat();
    let resources = judge(&format!("apiVersion: v1\nkind: List\nitems:\n{items}"));
    assert_eq!(findings(&resources), ["11 non-string-key data.true"]);
}

#[test]
fn ignoring_an_error_never_claims_a_whole_check() {
    let partly = &judge(&config_map("a: 1 # kubemodel: ignore type-invalid"))[0];
    assert_eq!(
        (partly.status, partly.note.is_some()),
        (Status::Valid, true)
    );
    let unknown = "apiVersion: a.io/v1\nkind: Pear # kubemodel: ignore missing-schema\n";
    let not_at_all = &judge(unknown)[0];
    assert_eq!(
        (not_at_all.status, not_at_all.ignored),
        (Status::Skipped, 1)
    );
}

#[test]
fn a_project_ignores_by_rule_file_and_field() {
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containerz: 1, \
        containers: [{name: a, image: a, x: 1}, {name: b, image: b, x: 1}]}}";
    for (rule, file, field, ignored) in [
        ("unknown-field", None, None, 3),
        ("required", None, None, 0),
        ("unknown-field", Some("a.yaml"), None, 3),
        ("unknown-field", Some("b.yaml"), None, 0),
        ("unknown-field", None, Some("spec.containers"), 2),
        ("unknown-field", None, Some("spec.containers[1]"), 1),
        ("unknown-field", None, Some("spec.containers[*].x"), 2),
        ("unknown-field", None, Some("spec.container"), 0),
    ] {
        let ignore = Ignore {
            rule: rule.into(),
            files: file.map(|file| Arc::new(move |name: &str| name == file) as FileFilter),
            fields: field.into_iter().map(String::from).collect(),
            place: Place::at(&Arc::new(File::default()), Position::START),
        };
        let mut settings = Settings {
            ignores: Some([ignore].into_iter().collect()),
            ..Settings::default()
        };
        let resource = judge_with(&mut settings, pod, History::default).remove(0);
        assert_eq!(
            (resource.ignored, resource.findings.len()),
            (ignored, 3 - ignored)
        );
        let ignores = settings.ignores.unwrap();
        assert_eq!(ignores.unused(|_| true).is_some(), ignored == 0);
        assert!(ignores.unused(|_| false).is_none());
    }
}
