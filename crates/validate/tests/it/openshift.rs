use kubemodel_document::to_node;
use kubemodel_schema::SchemaSet;
use kubemodel_validate::{Options, validate};
use serde_json::json;

/// The paths of the issues of an object with this name and fraction of a CPU.
fn issues(definition: &str, group: &str, name: &str) -> Vec<String> {
    let quantity = "io.k8s.apimachinery.pkg.api.resource.Quantity";
    let document = json!({"swagger": "2.0", "definitions": {
        definition: {
            "type": "object",
            "x-kubernetes-group-version-kind": {"group": group, "version": "v1", "kind": "Thing"},
            "properties": {
                "apiVersion": {"type": "string"},
                "kind": {"type": "string"},
                "metadata": {"type": "object", "properties": {"name": {"type": "string"}}},
                "cpu": {"$ref": format!("#/definitions/{quantity}")},
            },
        },
        quantity: {"type": "string"},
    }});
    let set = SchemaSet::from_node(&to_node(&document).unwrap()).unwrap();
    let api_version = format!("{group}/v1");
    let object =
        json!({"apiVersion": api_version, "kind": "Thing", "metadata": {"name": name}, "cpu": 0.5});
    let mut object = to_node(&object).unwrap();
    let issues = validate(&set.kinds[0], &mut object, None, &Options::default());
    issues.iter().map(|issue| issue.path.to_string()).collect()
}

#[test]
fn openshifts_own_kinds_are_not_judged_as_custom_resources() {
    let own = "com.github.openshift.api.user.v1.Thing";
    assert_eq!(issues(own, "user.openshift.io", "Jo Smith"), [""; 0]);
    assert_eq!(issues(own, "user.openshift.io", "a/b"), ["metadata.name"]);
    assert_eq!(
        issues(own, "route.openshift.io", "Jo Smith"),
        ["metadata.name"]
    );
    let mut custom = issues(
        "io.openshift.user.v1.Thing",
        "user.openshift.io",
        "Jo Smith",
    );
    custom.sort();
    assert_eq!(custom, ["cpu", "metadata.name"]);
}
