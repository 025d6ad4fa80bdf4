use kubemodel_schema::SchemaSet;

use super::*;

const GAUGES: &str = r#"
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: 3d.example.com
  scope: Namespaced
  names: {kind: Gauge, plural: gauges}
  versions:
  - name: v1
    served: true
    deprecated: true
    deprecationWarning: use v2
    schema:
      openAPIV3Schema:
        type: object
        description: "A dial. Its text */ has @tags,\nand 'quotes'."
        required: [spec]
        properties:
          validate: {type: boolean}
          spec:
            type: object
            required: [unit, scale]
            properties:
              unit: {type: string, enum: [bar, "a\"b"]}
              scale: {type: integer, enum: [1, 10], default: 1}
              red-line: {type: number, nullable: true}
              marks: {type: array, items: {x-kubernetes-int-or-string: true}}
              extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
              low: {type: object, properties: {alarm: {type: object, properties: {loud: {type: boolean}}}}}
              high: {type: object, properties: {alarm: {type: object, properties: {loud: {type: boolean}}}}}
"#;

fn generate(source: &str, name: Option<&str>) -> Result<Files, Error> {
    files(
        &SchemaSet::read("gauges.yaml", source.as_bytes()).unwrap(),
        &Choices::default(),
        name,
    )
}

#[test]
fn a_crd_becomes_a_package() {
    let files = generate(GAUGES, Some("@acme/gauges")).unwrap();
    let all: String = files
        .iter()
        .map(|(path, text)| format!("==> {path}\n{text}\n"))
        .collect();
    insta::assert_snapshot!(all);
}

#[test]
fn a_kind_named_index_does_not_share_a_file_with_the_index() {
    let files = generate(&GAUGES.replace("kind: Gauge", "kind: Index"), None).unwrap();
    assert!(files["3d.example.com/index.js"].contains("./v1/_index.js"));
    assert!(!files.contains_key("3d.example.com/v1/index.js"));
}

#[test]
fn a_kind_may_have_the_name_of_the_base_class() {
    let files = generate(&GAUGES.replace("kind: Gauge", "kind: Model"), None).unwrap();
    assert!(files["3d.example.com/v1/Model.d.ts"].contains("class Model extends Model_<IModel>"));
}

#[test]
fn a_name_that_npm_refuses_is_refused() {
    for name in ["", "Models", "@acme", "a\"b", "../up", "kubemodel"] {
        assert!(generate(GAUGES, Some(name)).is_err(), "{name}");
    }
}

#[test]
fn imports_take_the_shortest_way() {
    assert_eq!(
        layout::relative("apps/v1/Deployment", "apps/v1/Spec"),
        "./Spec.js"
    );
    assert_eq!(
        layout::relative("apps/v1/Deployment", "apps/v2/Spec"),
        "../v2/Spec.js"
    );
    assert_eq!(
        layout::relative("apps/v1/Deployment", "v1/Pod"),
        "../../v1/Pod.js"
    );
}
