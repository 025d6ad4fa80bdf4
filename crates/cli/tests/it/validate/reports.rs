//! The forms of report.

use serde_json::json;

use super::config_map;
use crate::folder::{Folder, Outcome};

pub const FORMATS: [&str; 6] = ["text", "json", "junit", "tap", "sarif", "github"];

fn report(arguments: &str) -> Outcome {
    let rendered = format!(
        "---\n# Source: shop/templates/a.yaml\n{}",
        config_map("a", "é: yes")
    );
    let folder = Folder::with(&[
        ("a b.yaml", &rendered.replace('é', "k")),
        ("c.yaml", &config_map("c", "on: v")),
        ("values.yaml", "a: 1\n"),
    ]);
    folder.run(&format!("validate . {arguments}"))
}

#[test]
fn text_marks_the_place_and_names_the_template() {
    let error = "\
error[type-invalid]: data[k]: must be a string, not a boolean
 --> a b.yaml:8:6 (ConfigMap a, from shop/templates/a.yaml)
  |
8 |   k: yes
  |      ^^^
  = hint: `yes` is a boolean here: quote it

";
    assert_eq!(report("--quiet").out, error);
    let whole = report("").out;
    assert!(
        whole.starts_with(&format!("{error}warning[non-string-key]: ")),
        "{whole}"
    );
    assert!(
        whole.ends_with("\n✗ 1 valid, 1 invalid, 1 skipped, 1 warning\n"),
        "{whole}"
    );
}

#[test]
fn marks_line_up_under_wide_characters_and_long_lines_are_cut() {
    let padding = "x".repeat(5000);
    let text = format!(
        "{{apiVersion: v1, kind: ConfigMap, metadata: {{name: a}}, data: {{a: {padding}日本, b: 1, c: {padding}}}}}"
    );
    let out = Folder::with(&[]).pipe(&text, "validate -").out;
    let lines: Vec<_> = out.lines().collect();
    assert!(
        lines[3].starts_with("1 | …x") && lines[3].ends_with("x…") && lines[3].len() < 250,
        "{out}"
    );
    let column = lines[3].chars().skip(1).position(|c| c == '1').unwrap() + 1;
    assert_eq!(lines[4].find('^'), Some(column + 2));
}

#[test]
fn colour_is_for_those_who_want_it() {
    let folder = Folder::with(&[("a.yaml", &config_map("a", "k: 1"))]);
    let forced = || folder.command("validate .").env("CLICOLOR_FORCE", "1");
    assert!(Outcome::of(forced()).out.contains('\u{1b}'));
    assert!(
        !Outcome::of(forced().env("NO_COLOR", "1"))
            .out
            .contains('\u{1b}')
    );
}

#[test]
fn json_has_its_promised_shape() {
    let report = report("-o json").json();
    let range = json!({"start": {"line": 8, "column": 6}, "end": {"line": 8, "column": 9}});
    let issue = json!({
        "rule": "type-invalid", "range": range, "fix": {"range": range, "replacement": "\"yes\""},
        "severity": "error", "origin": "server", "path": "data[k]", "reason": "TypeInvalid", "line": 8, "column": 6,
        "message": "must be a string, not a boolean", "hint": "`yes` is a boolean here: quote it",
    });
    let resource = json!({
        "file": "a b.yaml", "line": 3, "template": "shop/templates/a.yaml", "apiVersion": "v1", "kind": "ConfigMap",
        "name": "a", "status": "invalid", "issues": [issue],
    });
    assert_eq!(report["resources"][0], resource);
    assert_eq!(
        report["summary"],
        json!({"valid": 1, "invalid": 1, "skipped": 1, "errors": 0, "warnings": 1, "ignored": 0})
    );
}

#[test]
fn each_format_for_ci_places_the_error() {
    let sarif = report("-o sarif").json();
    let run = &sarif["runs"][0];
    let place = json!({"artifactLocation": {"uri": "a%20b.yaml"}, "region": {"startLine": 8, "startColumn": 6, "endLine": 8, "endColumn": 9}});
    assert_eq!(run["results"][0]["locations"][0]["physicalLocation"], place);
    assert_eq!(
        run["results"][0]["ruleId"],
        run["tool"]["driver"]["rules"][0]["id"]
    );
    for (format, line) in [
        (
            "junit",
            r#"  <testsuite name="kubemodel" tests="3" failures="1" errors="0" skipped="1">"#,
        ),
        (
            "junit",
            r#"      <failure message="data[k]: must be a string, not a boolean" type="TypeInvalid">a b.yaml:8:6: error"#,
        ),
        ("tap", "not ok 1 - a b.yaml:3 ConfigMap a"),
        ("tap", "ok 3 - values.yaml:1 # SKIP it has no apiVersion"),
        ("tap", "1..3"),
        (
            "github",
            "::error file=a b.yaml,line=8,col=6,title=ConfigMap a%2C from shop/templates/a.yaml::data[k]: must",
        ),
        ("github", "::warning file=c.yaml,line=6,col=3"),
    ] {
        let out = report(&format!("-o {format}")).out;
        assert!(
            out.lines().any(|written| written.starts_with(line)),
            "{out}"
        );
    }
}

#[test]
fn text_from_the_input_stays_text() {
    let hostile = r#""\e[2J\x9b\u202e\r\n::error::x ##[error]y <z>&]]>\nok 9 # SKIP""#;
    let text = config_map(hostile, &format!("{hostile}: 1 # ##[group] \u{202e}"));
    for format in FORMATS {
        let command = format!("validate - --verbose -o {format}");
        let out = Folder::with(&[]).pipe(&text, &command).out;
        assert!(
            !out.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\r']) && !out.contains("##["),
            "{out}"
        );
        assert!(
            !out.lines()
                .any(|line| line.trim_start().starts_with("::error::") || line.starts_with("ok 9")),
            "{out}"
        );
        assert!(
            format != "junit" || !(out.contains("<z>") || out.contains("]]>")),
            "{out}"
        );
    }
}

#[test]
fn the_report_is_the_same_on_any_number_of_threads() {
    let document = |n: usize| {
        config_map(
            &format!("n{}", n % 1900),
            if n.is_multiple_of(7) { "k: 1" } else { "k: v" },
        )
    };
    let stream = (0..2000).map(document).collect::<Vec<_>>().join("---\n");
    let folder = Folder::with(&[("a.yaml", &stream), ("b.yaml", &stream)]);
    let [one, many] = [1, 5].map(|jobs| folder.run(&format!("validate . -o json --jobs {jobs}")));
    assert!(one.out == many.out);
    assert_eq!(one.json()["summary"]["invalid"], 572);
    assert_eq!(one.out.matches("already at line").count(), 200);
}
