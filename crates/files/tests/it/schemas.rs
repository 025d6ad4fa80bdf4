use kubemodel_files::{read_compact_schemas, read_schemas};

use crate::folder;

const TEMPLATE: &str = "apiVersion: v1\nkind: Service\n{{- if .Values.a }}\na: b\n{{- end }}\n";
const HALF_A_CRD: &str = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n\
    spec: {versions: [{name: v1}]}\n";

fn crd(kind: &str, plural: &str) -> String {
    format!(
        "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  \
         group: example.com\n  names: {{kind: {kind}, plural: {plural}}}\n  \
         versions: [{{name: v1, schema: {{openAPIV3Schema: {{type: object}}}}}}]\n"
    )
}

/// The plurals of the kinds in a folder with these files and one CRD, or else the error.
fn read_beside_a_crd(files: &[(&str, &str)]) -> Result<String, String> {
    let first = crd("A", "a");
    let folder = folder(&[files, &[("a.yaml", &first)]].concat());
    let set = read_schemas(folder.path()).map_err(|error| error.to_string())?;
    Ok(Vec::from_iter(set.kinds.iter().map(|kind| kind.plural.as_str())).join(" "))
}

#[test]
fn every_crd_is_read_in_order_unless_it_is_hidden_or_generated() {
    let read = read_beside_a_crd(&[
        (".gitignore", "ignored.yaml"),
        (".hidden/b.yaml", &crd("B", "hidden")),
        ("b.yml", &crd("A", "later")),
        ("chart/Chart.yaml", "name: a"),
        ("chart/templates/c.yaml", &crd("C", "plain")),
        ("generated/.kubemodel-json-schema", ""),
        ("generated/d.yaml", &crd("D", "generated")),
        ("ignored.yaml", &crd("E", "ignored")),
    ]);
    assert_eq!(read.unwrap(), "later plain ignored");
}

#[test]
fn the_compact_reading_drops_descriptions_and_keeps_what_has_that_name() {
    let schema = "{type: object, description: A., default: {description: b}, \
        properties: {description: {type: array, items: {type: string, description: C.}}}}";
    let folder = folder(&[("a.yaml", &crd("A", "a").replace("{type: object}", schema))]);
    let set = read_compact_schemas(folder.path()).unwrap();
    assert_eq!(
        set.kinds[0].schema.to_node().to_string(),
        r#"{"type":"object","default":{"description":"b"},"properties":{"description":{"type":"array","items":{"type":"string"}}}}"#
    );
}

#[test]
fn what_validate_skips_stops_nothing() {
    let deep = "[".repeat(400) + &"]".repeat(400);
    let local = format!(
        "{HALF_A_CRD}metadata: {{annotations: {{config.kubernetes.io/local-config: 'true'}}}}"
    );
    let read = read_beside_a_crd(&[
        ("README.md", "{{"),
        ("chart/Chart.yaml", "name: a"),
        ("chart/templates/service.yaml", TEMPLATE),
        ("comments.json", "{\"a\": 1, /* b */ \"c\"}"),
        ("deep.json", &deep),
        ("half.yaml", HALF_A_CRD),
        ("kustomization.yaml", "patches: [{path: half.yaml}]"),
        ("local.yaml", &local),
        ("template.yaml", "{{- if .Values.a }}\na: b\n{{- end }}\n"),
        (
            "webhook.yaml",
            &HALF_A_CRD.replace("versions", "conversion"),
        ),
    ]);
    assert_eq!(read.unwrap(), "a");
}

#[test]
fn a_broken_file_that_may_hold_a_schema_is_an_error() {
    let deep = "[".repeat(400) + &"]".repeat(400);
    for (name, text) in [
        ("template.yaml", TEMPLATE.into()),
        ("half.yaml", HALF_A_CRD.into()),
        (
            "cut.json",
            "{\"kind\": \"CustomResourceDefinition\", ".into(),
        ),
        ("second.yaml", crd("B", "b") + "---\n{{- if .a }}\na: b\n"),
        (
            "openapi.json",
            format!(r#"{{"definitions": {{"a": {{"apiVersion": {deep}}}}}}}"#),
        ),
    ] {
        let error = read_beside_a_crd(&[(name, &text)]).unwrap_err();
        assert!(error.contains(&format!("{name}:")), "{error}");
    }
}

#[test]
fn a_folder_without_schemas_is_an_error() {
    let error = read_schemas(folder(&[]).path()).unwrap_err();
    assert!(
        error
            .message
            .starts_with("holds no CustomResourceDefinition")
    );
}

#[cfg(unix)]
#[test]
fn a_pipe_or_a_device_in_a_folder_is_not_opened() {
    let folder = folder(&[("a.yaml", &crd("A", "a"))]);
    let pipe = folder.path().join("pipe.yaml");
    assert!(
        std::process::Command::new("mkfifo")
            .arg(pipe)
            .status()
            .unwrap()
            .success()
    );
    std::os::unix::fs::symlink("/dev/zero", folder.path().join("zero.yaml")).unwrap();
    assert_eq!(read_schemas(folder.path()).unwrap().kinds.len(), 1);
}

#[cfg(unix)]
#[test]
fn an_endless_file_is_refused_at_the_limit() {
    let error = read_schemas("/dev/zero".as_ref()).unwrap_err();
    assert!(error.message.contains("larger than the limit"), "{error}");
}
