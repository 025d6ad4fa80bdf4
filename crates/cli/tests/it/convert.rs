//! `kubemodel convert`. `cargo xtask convert` compiles and runs what it writes.

use crate::folder::{Folder, Outcome};

const BACKUPS: &str = include_str!("../../../../examples/crds/backup.yaml");

const SERVICE: &str = "\
# The shop's front.
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports:
  - port: 80 # what the ingress calls
    targetPort: http
";

const BACKUP: &str = "\
apiVersion: example.com/v1
kind: Backup
metadata: {name: nightly}
spec: {schedule: 0 3 * * *, compression: gzip, destination: {bucket: copies}}
";

fn convert(text: &str, flags: &str) -> Outcome {
    Folder::with(&[("a.yaml", text)]).run(&format!("convert a.yaml {flags}"))
}

/// Whether the code has `wanted`, however rustfmt broke its lines.
fn has(outcome: &Outcome, wanted: &str) -> bool {
    assert_eq!(outcome.code, 0, "{}", outcome.err);
    let [code, wanted] = [&outcome.out, wanted].map(|it| it.replace(char::is_whitespace, ""));
    code.contains(&wanted)
}

#[test]
fn rust_has_setters_and_the_comments() {
    let module = convert(SERVICE, "");
    assert!(has(
        &module,
        "// The shop's front. pub fn web_service() -> Service"
    ));
    assert!(has(
        &module,
        "// what the ingress calls ServicePort::default().port(80).target_port(\"http\")"
    ));
    assert!(module.err.contains("setters, v1_34") && !has(&module, "fn main"));
    assert!(has(&convert(SERVICE, "--program"), "fn main()"));
}

#[test]
fn typescript_has_a_class_and_the_comments() {
    assert_eq!(
        convert(SERVICE, "--lang typescript").out,
        r#"import { Service } from "@kubemodel/kubernetes/v1/Service";

// The shop's front.
export const webService = new Service({
  metadata: { name: "web" },
  spec: {
    ports: [
      // what the ingress calls
      { port: 80, targetPort: "http" },
    ],
  },
});

export const objects = [webService];
"#
    );
}

#[test]
fn a_custom_kind_uses_the_project_s_models() {
    let folder = Folder::with(&[("crds/backup.yaml", BACKUPS), ("a.yaml", BACKUP)]);
    let outcome = folder.run("convert a.yaml");
    assert!(
        outcome.code == 1
            && outcome
                .err
                .contains("a.yaml:2:7: Backup of example.com/v1 has no model")
    );
    folder.run("add ./crds");
    let outcome = folder.run("convert a.yaml");
    assert!(has(&outcome, "use crate::models::example_com::v1::Backup;"));
    assert!(has(&outcome, ".compression(BackupCompression::Gzip)"));
}

#[test]
fn what_the_types_cannot_hold_is_an_error_at_its_line() {
    let text = SERVICE
        .replace("targetPort", "targetPrt")
        .replace("80", "eighty");
    for lang in ["rust", "typescript"] {
        let outcome = convert(&format!("{text}---\n[\n"), &format!("--lang {lang}"));
        assert_eq!((outcome.code, outcome.out.as_str()), (1, ""));
        for place in [
            "a.yaml:7:11: spec.ports[0].port: must be an integer",
            "a.yaml:8:5",
            "did you mean `targetPort`?",
            "a.yaml:10:",
        ] {
            assert!(
                outcome.err.contains(place),
                "{place} is not in {}",
                outcome.err
            );
        }
    }
}

#[test]
fn a_secret_is_converted_with_a_warning() {
    let outcome = convert(
        "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata: {key: aHVudGVyMg==}",
        "",
    );
    assert!(has(&outcome, "(\"key\", \"hunter2\")"));
    assert!(
        outcome
            .err
            .contains("a.yaml:1: the code holds the values of this Secret")
    );
    assert!(!outcome.err.contains("hunter2"));
}

#[test]
fn text_stays_text() {
    let text = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a} #/ docs\u{202e}\ndata: {__proto__: \"`${a}`\\n\\\"#\\n\"}";
    let rust = convert(text, "");
    assert!(has(&rust, "r##\"`${a}`\n\"#\n\"##") && rust.out.contains("// / docs\n"));
    assert!(has(
        &convert(text, "--lang typescript"),
        "[\"__proto__\"]: `\\`\\${a}\\`\n\"#\n`"
    ));
}

#[test]
fn a_list_that_preserves_unknown_fields_does_so_for_its_items() {
    let list = "              steps: {type: array, x-kubernetes-preserve-unknown-fields: true, items: {type: object}}\n";
    let crd = BACKUPS.replacen(
        "              schedule:\n",
        &format!("{list}              schedule:\n"),
        1,
    );
    let backup = BACKUP.replace("spec: {", "spec: {steps: [{run: a}], ");
    let folder = Folder::with(&[("crds/backup.yaml", &crd), ("a.yaml", &backup)]);
    folder.run("add ./crds");
    assert!(has(
        &folder.run("convert a.yaml"),
        ".insert(\"run\".to_owned(), json!(\"a\"))"
    ));
}
