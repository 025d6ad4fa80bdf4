//! What each release stored and printed, which `released/` keeps, holds in every later one.

use std::env;

use serde_json::Value;
use snapbox::cmd::Command;

use crate::folder::{Folder, Outcome};
use crate::project::sandbox::files_under;
use crate::repository;

const URL: &str = "https://raw.githubusercontent.com/example/backups/main/crd.yaml";

/// Fields for people, whose wording may change.
const PROSE: [&str; 6] = ["explanation", "hint", "message", "note", "summary", "text"];

fn project(release: &str) -> Folder {
    let folder = Folder::with(&[]);
    folder
        .0
        .copy(&repository(&format!("released/{release}")), "");
    folder
}

fn offline(project: &Folder, line: &str) -> Command {
    let command = project.command(line).env("KUBEMODEL_OFFLINE", "1");
    command.env("KUBEMODEL_CACHE", project.path().join("cache"))
}

fn run_offline(project: &Folder, line: &str) -> Outcome {
    Outcome::of(offline(project, line))
}

fn stored_report(project: &Folder, name: &str) -> Value {
    serde_json::from_str(&project.0.read(&format!("reports/{name}"))).unwrap()
}

fn report(project: &Folder, line: &str) -> (Value, Value) {
    let name = line.split(' ').next().unwrap();
    let now = run_offline(project, &format!("{line} --output json"));
    (stored_report(project, &format!("{name}.json")), now.json())
}

/// Fields may be added. Where `is_free`, a value need only keep its type.
fn assert_kept(then: &Value, now: &Value, is_free: bool, path: &str) {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            for (key, value) in then {
                let kept = now
                    .get(key)
                    .unwrap_or_else(|| panic!("{path}.{key} is gone"));
                let is_prose = value.is_string() && PROSE.contains(&key.as_str());
                assert_kept(value, kept, is_free || is_prose, &format!("{path}.{key}"));
            }
        }
        (Value::Array(then), Value::Array(now)) => {
            assert!(
                then.len() == now.len() || (is_free && !now.is_empty()),
                "{path}"
            );
            for (then, now) in then.iter().zip(now) {
                assert_kept(then, now, is_free, &format!("{path}[]"));
            }
        }
        (Value::String(_), Value::String(_)) if is_free => {}
        _ => assert_eq!(then, now, "{path}"),
    }
}

#[test]
fn the_json_reports_keep_their_fields() {
    let project = project("0.1");
    for line in [
        "validate manifests/mixed.yaml",
        "plan manifests/rollout.yaml manifests/multidim.yaml",
        "recommend manifests/checkpoints.yaml",
        &format!("diff crds/chore.yaml {URL}"),
    ] {
        let (then, now) = report(&project, line);
        assert_kept(&then, &now, false, line);
    }
    let (then, now) = report(&project, "packages nats");
    assert_kept(&then, &now, true, "packages");
}

#[test]
fn a_project_s_options_give_the_same_reports() {
    let project = project("0.1.1");
    let validate = "validate --old manifests/old";
    for line in [
        validate,
        "diff kubernetes@1.34 kubernetes@1.32 --against upgrade.yaml",
        "rules required",
    ] {
        let (then, now) = report(&project, line);
        assert_kept(&then, &now, false, line);
    }
    let (then, now) = report(&project, "packages cilium");
    assert_kept(&then, &now, true, "packages");

    // An alert of code scanning lives as long as its fingerprint stays.
    let then = stored_report(&project, "validate.sarif");
    let now = run_offline(&project, &format!("{validate} --output sarif")).json();
    let [then, now] = [&then, &now].map(|it| &it["runs"][0]["results"]);
    assert!(then[0]["partialFingerprints"].is_object());
    assert_kept(then, now, false, "sarif");
}

#[test]
#[ignore = "needs kustomize and helm"]
fn a_chart_in_the_cache_still_renders() {
    let project = project("0.1.1");
    let command = offline(&project, "validate deploy --render --output json");
    let now = Outcome::of(command.env("PATH", env::var_os("PATH").unwrap())).json();
    assert_kept(
        &stored_report(&project, "render.json"),
        &now,
        false,
        "render",
    );
}

#[test]
fn every_released_rule_keeps_its_id() {
    let now = Folder::with(&[]).run("rules --output json").json();
    let now = now["rules"].as_array().unwrap();
    for (release, ids) in files_under(&repository("released/rules")) {
        let ids = String::from_utf8(ids).unwrap();
        let is_gone = |id: &&str| now.iter().all(|rule| rule["id"] != *id);
        let gone: Vec<_> = ids.lines().filter(is_gone).collect();
        assert!(
            ids.lines().count() > 100 && gone.is_empty(),
            "{release:?}: {gone:?}"
        );
    }
}

#[test]
fn the_cache_still_answers_for_an_address_and_a_version() {
    let line = format!(
        "validate manifests/mixed.yaml --no-project --crd {URL} --package nats@v99.0.0 --output json"
    );
    let report = run_offline(&project("0.1"), &line).json();
    assert_eq!(report["resources"][0]["status"], "invalid");
    assert_eq!(report["resources"][1]["status"], "valid");
}

/// The lines of generated code that give programs a name: of a module, a type, a field or a variant.
fn declarations<'a>(file: &str, text: &'a str) -> Vec<&'a str> {
    let is_variant =
        |line: &str| line.starts_with(char::is_uppercase) && !line.contains([' ', ';']);
    let declares = |line: &&str| match file.rsplit('.').next() {
        Some("rs") => line.starts_with("pub ") || is_variant(line),
        Some("ts") => !line.starts_with(['/', '*']) && !line.starts_with("import "),
        _ => false,
    };
    text.lines().map(str::trim).filter(declares).collect()
}

#[test]
fn generating_again_keeps_the_project_files_and_every_name() {
    assert!(count_kept_declarations("0.1") > 300);
    assert!(count_kept_declarations("0.1.1") > 200);
}

fn count_kept_declarations(release: &str) -> usize {
    let project = project(release);
    let outcome = run_offline(&project, "generate");
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    let mut kept = 0;
    for (file, then) in files_under(&repository(&format!("released/{release}"))) {
        let (file, then) = (file.to_str().unwrap(), String::from_utf8(then).unwrap());
        let now = project.0.read(file);
        assert!(
            !file.starts_with("kubemodel.") || now == then,
            "{file} changed"
        );
        // Under any feature that built the released code, this module holds k8s-openapi's own types.
        let now = now.replace("kubemodel::k8s::v1_34::", "kubemodel::k8s::");
        let then = then.replace("kubemodel::k8s::v1_34::", "kubemodel::k8s::");
        let declared = declarations(file, &now);
        for line in declarations(file, &then) {
            assert!(declared.contains(&line), "{file} lost `{line}`");
            kept += 1;
        }
    }
    kept
}
