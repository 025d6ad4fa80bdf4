//! What release 0.1 stored and printed, which `released/0.1` keeps, holds in every later one.

use serde_json::Value;

use crate::folder::{Folder, Outcome};
use crate::project::sandbox::files_under;
use crate::repository;

const URL: &str = "https://raw.githubusercontent.com/example/backups/main/crd.yaml";

/// Fields for people, whose wording may change.
const PROSE: [&str; 4] = ["hint", "message", "note", "summary"];

fn project() -> Folder {
    let folder = Folder::with(&[]);
    folder.0.copy(&repository("released/0.1"), "");
    folder
}

fn run_offline(project: &Folder, line: &str) -> Outcome {
    let command = project.command(line).env("KUBEMODEL_OFFLINE", "1");
    Outcome::of(command.env("KUBEMODEL_CACHE", project.path().join("cache")))
}

fn report(project: &Folder, line: &str) -> (Value, Value) {
    let name = line.split(' ').next().unwrap();
    let then = project.0.read(&format!("reports/{name}.json"));
    let now = run_offline(project, &format!("{line} --output json"));
    (serde_json::from_str(&then).unwrap(), now.json())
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
    let project = project();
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
fn the_cache_still_answers_for_an_address_and_a_version() {
    let line = format!(
        "validate manifests/mixed.yaml --no-project --crd {URL} --package nats@v99.0.0 --output json"
    );
    let report = run_offline(&project(), &line).json();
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
    let project = project();
    let outcome = run_offline(&project, "generate");
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    let mut kept = 0;
    for (file, then) in files_under(&repository("released/0.1")) {
        let (file, then) = (file.to_str().unwrap(), String::from_utf8(then).unwrap());
        let now = project.0.read(file);
        assert!(
            !file.starts_with("kubemodel.") || now == then,
            "{file} changed"
        );
        // Under any feature that built the released code, this module holds k8s-openapi's own types.
        let now = now.replace("kubemodel::k8s::v1_34::", "kubemodel::k8s::");
        let declared = declarations(file, &now);
        for line in declarations(file, &then) {
            assert!(declared.contains(&line), "{file} lost `{line}`");
            kept += 1;
        }
    }
    assert!(kept > 300, "only {kept} declarations were found");
}
