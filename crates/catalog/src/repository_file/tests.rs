use kubemodel_schema::{ListType, Scope, Type};
use serde_json::{Value, json};

use super::read;

const TEMPLATE: &str = "{{- if .Values.crds }}
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
  labels:
    app: {{ template \"name\" . }}
    {{- include \"labels\" . | nindent 4 }}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: Takes {{ braces }}
# MORE
{{- end }}
";

fn reference(id: &str) -> Value {
    json!({"$ref": format!("#/definitions/{id}"), "default": {}})
}

#[test]
fn a_template_is_read_if_no_action_can_change_its_spec() {
    for text in [TEMPLATE.to_owned(), TEMPLATE.replace('\n', "\r\n")] {
        let set = read("crd.yaml", text.as_bytes()).unwrap();
        let description = set.kinds[0].schema.description.as_deref();
        assert_eq!(description, Some("Takes {{ braces }}"));
    }
    let optional = "{{- if .Values.open }}\n          nullable: true\n{{- end }}";
    let error = read("crd.yaml", TEMPLATE.replace("# MORE", optional).as_bytes());
    assert!(error.unwrap_err().to_string().starts_with("crd.yaml:"));
}

#[test]
fn the_kinds_of_a_generated_document_are_what_its_paths_create() {
    let post = |id| json!({"post": {"parameters": [{"name": "x"}, {"schema": reference(id)}]}});
    let document = json!({
        "swagger": "2.0",
        "paths": {
            "/apis/example.com/v1/namespaces/{namespace}/widgets": post("v1.Widget"),
            "/apis/example.com/v1/namespaces/{namespace}/widgets/{name}/stop": post("v1.Stop"),
            "/apis/example.com/v1/gadgets": post("v1.Gadget"),
        },
        "definitions": {
            "v1.Widget": {"type": "object", "required": ["default"], "properties": {
                "default": {"type": "string", "default": ""},
                "mode": {"type": "string", "default": "Fast"},
                "size": reference("k8s.io.apimachinery.pkg.api.resource.Quantity"),
                "status": {"type": "object"},
            }},
            "v1.Gadget": {"type": "object"},
            "v1.Stop": {"type": "object"},
            "k8s.io.apimachinery.pkg.api.resource.Quantity": {"type": "string"},
        },
    });
    let set = read("swagger.json", document.to_string().as_bytes()).unwrap();
    assert_eq!((set.kinds.len(), set.definitions.len()), (2, 3));
    let kind = |name: &str| set.kinds.iter().find(|it| it.name == name).unwrap();
    assert_eq!(kind("Gadget").scope, Scope::Cluster);
    let widget = kind("Widget");
    assert_eq!(widget.to_string(), "example.com/v1 Widget");
    assert!(widget.scope == Scope::Namespaced && widget.status_subresource);
    let field = |name| &widget.schema.property(name).unwrap().schema;
    assert_eq!(widget.schema.required, ["default"]);
    assert!(field("default").default.is_none() && field("mode").default.is_some());
    assert_eq!(field("size").ty, Type::IntOrString);
}

#[test]
fn openshifts_kinds_have_only_the_rules_that_its_servers_enforce() {
    let port = "IntOrString.intstr.util.pkg.apimachinery.k8s.io";
    let document = json!({"swagger": "2.0", "paths": null, "definitions": {
        "com.github.openshift.api.route.v1.Route": {
            "type": "object",
            "required": ["spec", "ports"],
            "properties": {
                "spec": {"type": "object"},
                "ports": {"type": "array", "items": reference(port), "x-kubernetes-list-type": "set"},
            },
        },
        "com.github.openshift.api.config.v1.Proxy": {"type": "object"},
        port: {"type": "string"},
    }});
    let set = read("openapi.json", document.to_string().as_bytes()).unwrap();
    let [route] = &set.kinds[..] else {
        panic!("{:?}", set.kinds);
    };
    assert_eq!(route.to_string(), "route.openshift.io/v1 Route");
    assert_eq!(route.schema.required, ["spec"]);
    let ports = &route.schema.property("ports").unwrap().schema;
    assert_eq!(ports.list_type, ListType::Atomic);
    assert_eq!(ports.items.as_ref().unwrap().ty, Type::IntOrString);
}
