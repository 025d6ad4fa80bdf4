use kubemodel_schema::{Provenance, Scalar, SchemaSet, Scope, Type, read_json_schema};

use crate::{at, set, widget_crd};

fn error(text: impl AsRef<[u8]>) -> String {
    SchemaSet::read("test.yaml", text.as_ref())
        .unwrap_err()
        .to_string()
}

#[test]
fn finds_crds_in_lists_among_other_documents() {
    let crd = widget_crd("{type: string}").replace('\n', "\n  ");
    let set = set(&format!(
        "apiVersion: v1\nkind: Secret\n---\napiVersion: v1\nkind: List\nitems:\n- {crd}"
    ));
    assert_eq!(set.kinds.len(), 1);
    assert_eq!(set.kinds[0].to_string(), "example.com/v1 Widget");
}

#[test]
fn versions_of_a_v1beta1_crd_share_settings_and_prune_nothing() {
    let set = set("
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
spec:
  group: example.com
  scope: Cluster
  names: {kind: Widget, plural: widgets, shortNames: [wd]}
  subresources: {status: {}}
  validation: {openAPIV3Schema: {properties: {spec: {properties: {size: {type: integer}}}}}}
  versions: [{name: v1, served: true}, {name: v2, served: false}]
");
    let [v1, v2] = &set.kinds[..] else { panic!() };
    assert!(v1.served && !v2.served && v2.status_subresource);
    assert_eq!(v2.scope, Scope::Cluster);
    assert_eq!(at(&v2.schema, "spec.size").ty, Type::Integer);
    assert!(at(&v1.schema, "spec").preserve_unknown_fields);
}

#[test]
fn a_broken_crd_is_placed_and_explained() {
    for (spec, cause) in [
        ("{type: strng}", "15:24: `type` must be object, array"),
        (
            "{required: name}",
            "15:28: `required` must be a list, not a string",
        ),
        ("{maxLength: -1}", "15:29: `maxLength` must not be negative"),
        ("{$ref: '#/a'}", "15:24: `$ref` is not allowed in a CRD"),
        ("{items: [{}]}", "`items` must be one schema"),
        (
            "{x-kubernetes-list-type: map}",
            "`x-kubernetes-list-map-keys` is missing",
        ),
        ("string", "15:17: a schema must be a map, not a string"),
    ] {
        let error = error(widget_crd(spec));
        assert!(
            error.starts_with("test.yaml:15:") && error.contains(cause),
            "{error}"
        );
        assert!(
            error.ends_with("(in the CRD widgets.example.com)"),
            "{error}"
        );
    }
    assert!(error(b"\x7fELF\0\0\x01\xff").starts_with("test.yaml:1:"));
}

#[test]
fn bad_references_are_refused() {
    let with = |definitions| error(format!("swagger: '2.0'\ndefinitions: {definitions}"));
    assert!(
        with("{A: {items: {$ref: '#/definitions/B'}}}")
            .contains(":2:33: `$ref` \"#/definitions/B\" leads to nothing")
    );
    assert!(with("{A: {$ref: 'other.json#/B'}}").contains("another document"));
    assert!(
        with("{A: {$ref: '#/definitions/B'}, B: {anyOf: [{$ref: '#/definitions/A'}]}}")
            .contains("circular")
    );
}

#[test]
fn openapi_gives_kinds_recursion_and_inheritance() {
    let set = set("
openapi: 3.0.0
paths:
  /apis/example.com/v1/forest/{name}:
    get: {x-kubernetes-group-version-kind: &tree {group: example.com, version: v1, kind: Tree}}
  /apis/example.com/v1/forest/{name}/status: {get: {x-kubernetes-group-version-kind: *tree}}
components:
  schemas:
    Tree:
      x-kubernetes-group-version-kind: [*tree]
      properties:
        root: {description: The trunk., default: {}, allOf: [{$ref: '#/components/schemas/Branch'}]}
    Named: {type: object, required: [name], properties: {name: {type: string}}}
    Branch:
      allOf:
      - $ref: '#/components/schemas/Named'
      - properties: {forks: {type: array, items: {$ref: '#/components/schemas/Branch'}}}
");
    let tree = &set.kinds[0];
    assert_eq!(
        (&*tree.plural, tree.scope, tree.status_subresource),
        ("forest", Scope::Cluster, true)
    );
    assert_eq!(
        tree.schema.property("root").unwrap().description(),
        Some("The trunk.")
    );
    let root = at(&tree.schema, "root");
    assert_eq!(root.definition.as_deref(), Some("Branch"));
    assert!(root.default.is_some() && root.requires("name"));
    assert_eq!(at(root, "forks.forks.name").ty, Type::String);
}

#[test]
fn built_in_types_in_openapi_are_known_for_what_they_are() {
    let set = set("
swagger: '2.0'
definitions:
  io.k8s.api.core.v1.Pod:
    x-kubernetes-group-version-kind: [{group: '', version: v1, kind: Pod}]
    properties:
      name: {type: string, default: ''}
      size: {$ref: '#/definitions/io.k8s.apimachinery.pkg.api.resource.Quantity'}
  io.k8s.apimachinery.pkg.api.resource.Quantity: {type: string}
");
    let pod = &set.kinds[0];
    assert_eq!(pod.provenance, Provenance::BuiltIn);
    assert_eq!(at(&pod.schema, "name").default, None);
    assert_eq!(at(&pod.schema, "size").scalar(), Some(Scalar::Quantity));
    assert_eq!(at(&pod.schema, "size").ty, Type::IntOrString);
}

#[test]
fn json_schema_is_open_and_has_type_lists() {
    let text = "
properties:
  port: {type: [string, integer, 'null']}
  share: {$ref: '#/$defs/a~1b'}
  closed: {type: object, additionalProperties: false}
$defs: {a/b: {type: number, exclusiveMinimum: 0}}
";
    let schema = read_json_schema("s.json", text.as_bytes()).unwrap();
    assert!(schema.preserve_unknown_fields && !at(&schema, "closed").preserve_unknown_fields);
    assert!(at(&schema, "port").nullable && at(&schema, "port").ty == Type::IntOrString);
    let share = at(&schema, "share").to_node().to_string();
    assert_eq!(
        share,
        r#"{"type":"number","minimum":0,"exclusiveMinimum":true}"#
    );
}
