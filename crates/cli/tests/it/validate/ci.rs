//! What a CI system makes of a run: where annotations go, and what counts as a pass.

use serde_json::json;

use super::{config_map, statuses};
use crate::folder::{Folder, Outcome};

#[test]
fn annotations_name_files_from_the_root_of_the_repository() {
    let folder = Folder::with(&[
        ("shop/.git/HEAD", ""),
        ("shop/app/a.yaml", &config_map("a", "k: 1")),
    ]);
    let absolute = folder.path().join("shop/app").display().to_string();
    for (below, path) in [
        ("shop", "./app"),
        ("shop/app", "."),
        ("shop/app", "../app/a.yaml"),
        ("", &absolute),
    ] {
        let run = |format| {
            let command = folder.command(&format!("validate -o {format}")).arg(path);
            Outcome::of(command.current_dir(folder.path().join(below)))
        };
        assert!(
            run("github")
                .out
                .starts_with("::error file=app/a.yaml,line=6,"),
            "{path}"
        );
        let location = &run("sarif").json()["runs"][0]["results"][0]["locations"][0];
        assert_eq!(
            location["physicalLocation"]["artifactLocation"]["uri"],
            "app/a.yaml"
        );
    }
}

#[test]
fn a_piped_finding_is_annotated_on_its_template_or_under_the_name_given() {
    let folder = Folder::with(&[
        (".git/HEAD", ""),
        ("charts/front/Chart.yaml", "name: shop\n"),
        ("charts/front/templates/a.yaml", ""),
    ]);
    let bad = config_map("a", "k: 1");
    let annotation = |stream: &str, flags| {
        let out = folder
            .pipe(stream, &format!("validate - -o github {flags}"))
            .out;
        out.split(",title").next().unwrap().to_owned()
    };
    let rendered = |template| format!("---\n# Source: {template}\n{bad}");
    assert_eq!(
        annotation(&rendered("shop/templates/a.yaml"), ""),
        "::error file=charts/front/templates/a.yaml"
    );
    assert_eq!(
        annotation(&rendered("other/templates/a.yaml"), ""),
        "::error file=other/templates/a.yaml"
    );
    assert_eq!(
        annotation(&bad, "--stdin-name prod.yaml"),
        "::error file=prod.yaml,line=6,col=6"
    );
}

#[test]
fn sarif_has_what_code_scanning_requires_and_alerts_survive_an_edit() {
    let sarif = |text: &str| {
        Folder::with(&[("a.yaml", text)])
            .run("validate . -o sarif")
            .json()["runs"][0]
            .take()
    };
    let text = config_map("a", "k: 1\n  j: a\n  j: b\n  j: c");
    let run = sarif(&text);
    for rule in run["tool"]["driver"]["rules"].as_array().unwrap() {
        for field in ["shortDescription", "fullDescription", "help"] {
            assert!(!rule[field]["text"].as_str().unwrap().is_empty());
        }
    }
    let [error, first, second] = &run["results"].as_array().unwrap()[..] else {
        panic!("{run}")
    };
    assert_eq!(
        (&error["ruleId"], &error["properties"]["rule"]),
        (&json!("server/TypeInvalid"), &json!("type-invalid"))
    );
    assert_eq!(
        error["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"]["text"],
        "\"1\""
    );
    assert_eq!(
        first["relatedLocations"][0]["physicalLocation"]["region"]["startLine"],
        7
    );
    assert_ne!(first["partialFingerprints"], second["partialFingerprints"]);
    let moved = sarif(&format!("# A new first line.\n{text}"));
    assert_eq!(
        moved["results"][0]["partialFingerprints"],
        error["partialFingerprints"]
    );
}

#[test]
fn a_denied_warning_fails_in_every_report() {
    let folder = Folder::with(&[("a.yaml", &config_map("a", "on: v"))]);
    for (format, failure) in [
        ("junit", "<failure "),
        ("junit", r#"failures="1""#),
        ("tap", "not ok 1"),
        ("text", "✗"),
    ] {
        let out = |flag| folder.run(&format!("validate . -o {format} {flag}")).out;
        assert!(
            out("--deny-warnings").contains(failure) && !out("").contains(failure),
            "{format}"
        );
    }
}

#[test]
fn a_run_that_left_much_unchecked_does_not_read_like_a_success() {
    let good = config_map("a", "k: v");
    let folder = Folder::with(&[
        ("a.yaml", &good),
        ("chart/Chart.yaml", "name: shop\n"),
        ("chart/templates/a.yaml", &good),
    ]);
    for (line, caveat) in [
        ("validate a.yaml --skip ConfigMap", "nothing was checked"),
        ("validate .", "1 Helm template was not checked"),
    ] {
        for flags in [
            "",
            "--quiet",
            "-o json",
            "-o junit",
            "-o tap",
            "-o sarif",
            "-o github",
        ] {
            let Outcome { code, out, err } = folder.run(&format!("{line} {flags}"));
            assert!(
                code == 0 && !out.contains('✓') && (out + &err).contains(caveat),
                "{line} {flags}"
            );
        }
    }
}

#[test]
fn ignoring_missing_schemas_hides_no_misspelling() {
    for (api_version, kind, status, warnings) in [
        ("apps/v1", "Deploymnet", "error", 0),
        ("app/v1", "Deployment", "error", 0),
        ("v1", "Widget", "error", 0),
        ("argoproj.io/v1alpha1", "rollout", "error", 0),
        ("argoproj.io/v1alpha1", "Rolout", "skipped", 1),
        ("example.com/v1", "Widget", "skipped", 0),
        ("skaffold/v4", "Config", "skipped", 0),
    ] {
        let folder = Folder::with(&[(
            "a.yaml",
            &format!("{{apiVersion: {api_version}, kind: {kind}}}"),
        )]);
        let outcome = folder.run("validate a.yaml --ignore-missing-schemas -o json");
        assert_eq!(statuses(&outcome), [format!("a.yaml {status}")], "{kind}");
        assert_eq!(outcome.json()["summary"]["warnings"], warnings, "{kind}");
        assert_eq!(
            folder
                .run("kubeconform -ignore-missing-schemas a.yaml")
                .code,
            0
        );
    }
}

#[test]
fn text_and_annotations_cap_the_findings_of_one_object_and_keep_its_errors() {
    let warnings: String = (0..30).map(|n| format!("k{n}: a\n  k{n}: b\n  ")).collect();
    let folder = Folder::with(&[("a.yaml", &config_map("a", &format!("{warnings}last: 1")))]);
    for format in ["text", "github"] {
        let out = folder.run(&format!("validate . -o {format}")).out;
        assert_eq!(out.matches("is set twice").count(), 19, "{out}");
        assert!(
            out.contains("data[last]") && out.contains("11 more findings are not shown"),
            "{out}"
        );
    }
    assert_eq!(super::issues(&folder.run("validate . -o json")).len(), 31);
}
