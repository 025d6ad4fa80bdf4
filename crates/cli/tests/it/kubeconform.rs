//! `kubemodel kubeconform`.

use serde_json::json;

use crate::folder::Folder;
use crate::validate::config_map;

const WIDGET: &str =
    "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: 'a:b'}\nsize: big\n";
const SCHEMA: &str = r#"{"type": "object", "properties": {"size": {"type": "integer"}}}"#;

fn folder() -> Folder {
    Folder::with(&[
        ("in/good.yaml", &config_map("good", "k: v")),
        ("in/typo.yaml", &config_map("typo", "k: v\ndat: {}")),
        ("in/widget.yaml", WIDGET),
        ("twice.yaml", &config_map("twice", "k: v\n  k: w")),
        ("values.yaml", "a: 1\n"),
        ("README.md", "# a: ["),
        ("flat/example.com_widget_v1.json", SCHEMA),
        (
            "tree/v1.32.1-standalone-strict/widget-example-v1.json",
            "{}",
        ),
    ])
}

#[test]
fn flags_and_exit_codes_are_kubeconforms() {
    let folder = folder();
    for (arguments, code) in [
        ("in/good.yaml README.md", 0),
        ("in/typo.yaml twice.yaml", 0),
        ("-strict in/typo.yaml", 1),
        ("--strict twice.yaml", 1),
        ("-strict=false in/typo.yaml", 0),
        ("in", 1),
        ("-ignore-missing-schemas -n 2 in", 0),
        ("-skip=Pod,Widget in", 0),
        ("-ignore-filename-pattern wid.et in", 0),
        ("-reject v1/ConfigMap in/good.yaml", 1),
        ("-kubernetes-version 1.24.0 in/good.yaml", 0),
        ("-kubernetes-version 1.34 in/good.yaml", 1),
        ("-schema-location flat in/good.yaml", 1),
        ("-schema-location {{.Nope}}.json in/good.yaml", 1),
        (
            "-strict -kubernetes-version 1.32.1 -schema-location default -schema-location tree in/widget.yaml in/good.yaml",
            0,
        ),
        ("-cache absent in/good.yaml", 1),
        ("values.yaml", 1),
        ("absent.yaml", 1),
        ("-nonsense", 1),
        ("-h", 0),
        ("-v", 0),
        ("", 0),
    ] {
        let outcome = folder.run(&format!("kubeconform {arguments}"));
        assert_eq!(
            outcome.code, code,
            "{arguments}: {}{}",
            outcome.out, outcome.err
        );
    }
}

#[test]
fn text_is_silent_about_what_is_valid() {
    let folder = folder();
    assert_eq!(folder.run("kubeconform in/good.yaml").out, "");
    let expected = "\
in/good.yaml - ConfigMap good is valid
in/typo.yaml - ConfigMap typo is invalid: line 7: dat: is not a known field (did you mean `data`? That field is there already)
in/widget.yaml - Widget a:b failed validation: could not find schema for Widget
Summary: 3 resources found in 3 files - Valid: 1, Invalid: 1, Errors: 1, Skipped: 0
";
    assert_eq!(
        folder.run("kubeconform -strict -summary -verbose in").out,
        expected
    );
    assert_eq!(
        folder
            .run("kubeconform -strict -exit-on-error in")
            .out
            .lines()
            .count(),
        1
    );
    let piped = folder.pipe(WIDGET, "kubeconform -summary -skip Widget").out;
    assert_eq!(
        piped,
        "Summary: 1 resource found parsing stdin - Valid: 0, Invalid: 0, Errors: 0, Skipped: 1\n"
    );
}

#[test]
fn json_points_into_the_object_by_a_json_schema() {
    let location = "flat/{{.Group}}_{{.ResourceKind}}_{{.ResourceAPIVersion}}.json";
    let command = format!(
        "kubeconform -output json -summary -schema-location default -schema-location {location} in"
    );
    let report = folder().run(&command).json();
    assert_eq!(
        report["summary"],
        json!({"valid": 2, "invalid": 1, "errors": 0, "skipped": 0})
    );
    let [resource] = &report["resources"].as_array().unwrap()[..] else {
        panic!("{report}")
    };
    assert_eq!(
        (&resource["filename"], &resource["status"]),
        (&json!("in/widget.yaml"), &json!("statusInvalid"))
    );
    assert_eq!(
        resource["validationErrors"],
        json!([{"path": "/size", "msg": "must be an integer, not a string"}])
    );
}

#[test]
fn tap_and_junit_list_every_resource() {
    let run = |format| {
        folder()
            .run(&format!("kubeconform -skip Widget -output {format} in"))
            .out
    };
    let tap = run("tap");
    assert!(
        tap.starts_with("TAP version 13\nok 1 - in/good.yaml (v1/ConfigMap//good)\n"),
        "{tap}"
    );
    assert!(
        tap.ends_with("ok 3 - in/widget.yaml (example.com/v1/Widget//a:b) # skip\n1..3\n"),
        "{tap}"
    );
    let junit = run("junit");
    assert!(junit.contains(r#"<testsuite name="in/widget.yaml" id="3" tests="1" failures="0" errors="0" disabled="0" skipped="1">"#), "{junit}");
    assert!(
        junit.contains(r#"<testcase name="good" classname="ConfigMap@v1" time="0"></testcase>"#),
        "{junit}"
    );
}

#[test]
fn a_location_may_be_an_address_and_is_then_cached() {
    let folder = folder();
    let mirror = &folder.0.mirror;
    mirror.serve("widget.json", SCHEMA);
    let location = format!("{}/{{{{.ResourceKind}}}}.json", mirror.address);
    let command = format!(
        "kubeconform -ignore-missing-schemas -summary -cache flat -schema-location {location} in"
    );
    for requests in [
        &["/widget.json", "/configmap.json"][..],
        &["/configmap.json"],
    ] {
        let out = folder.run(&command).out;
        assert!(
            out.ends_with("Valid: 0, Invalid: 1, Errors: 0, Skipped: 2\n"),
            "{out}"
        );
        assert_eq!(mirror.take_requests(), requests);
    }
}

#[test]
fn a_location_that_is_not_json_fails_only_its_own_kind() {
    let stream = ["ConfigMap", "Namespace"]
        .map(|kind| format!("{{apiVersion: v1, kind: {kind}, metadata: {{name: a}}}}\n"));
    for answer in ["error: not found", "<html></html>", ""] {
        let folder = Folder::with(&[
            ("a.yaml", &stream.join("---\n")),
            ("configmap.json", answer),
        ]);
        let line = "kubeconform -summary -schema-location {{.ResourceKind}}.json -schema-location default a.yaml";
        let out = folder.run(line).out;
        assert!(
            out.contains("configmap.json is not JSON")
                && out.contains("Valid: 1, Invalid: 0, Errors: 1"),
            "{out}"
        );
    }
}
