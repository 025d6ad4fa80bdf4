//! The kinds that Crossplane makes from a CompositeResourceDefinition.

use kubemodel_schema::{SchemaSet, Scope};

use crate::{at, set};

fn definition(version: &str, settings: &str) -> String {
    format!(
        "apiVersion: apiextensions.crossplane.io/{version}
kind: CompositeResourceDefinition
metadata: {{name: xstores.example.com}}
spec:
  group: example.com
  names: {{kind: XStore, plural: xstores}}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        properties:
          extra: {{type: string}}
          spec: {{required: [size], properties: {{size: {{type: integer}}}}}}
          status: {{properties: {{address: {{type: string}}}}}}
  {settings}
"
    )
}

#[test]
fn a_composite_of_crossplane_2_keeps_the_added_fields_apart() {
    for (settings, scope) in [("", Scope::Namespaced), ("scope: Cluster", Scope::Cluster)] {
        let [kind] = set(&definition("v2", settings)).kinds.try_into().unwrap();
        assert_eq!((kind.scope, kind.status_subresource), (scope, true));
        let schema = &kind.schema;
        assert_eq!(schema.required, ["spec"]);
        assert_eq!(at(schema, "spec").required, ["size"]);
        assert!(schema.child("extra").is_none());
        assert!(at(schema, "spec").child("compositionRef").is_none());
        let policy = at(schema, "spec.crossplane.compositionUpdatePolicy");
        assert_eq!(policy.default, Some("Automatic".into()));
        let reference = at(schema, "spec.crossplane.resourceRefs").items.as_ref();
        assert_eq!(
            reference.unwrap().child("namespace").is_some(),
            scope == Scope::Cluster
        );
        at(schema, "status.address");
        at(schema, "status.conditions.reason");
    }
}

#[test]
fn a_legacy_definition_gives_a_composite_and_a_claim() {
    let settings =
        "claimNames: {kind: Store, plural: stores}\n  defaultCompositeDeletePolicy: Foreground";
    let [composite, claim] = set(&definition("v1", settings)).kinds.try_into().unwrap();
    assert_eq!(
        (&*composite.name, composite.scope),
        ("XStore", Scope::Cluster)
    );
    assert_eq!((&*claim.name, claim.scope), ("Store", Scope::Namespaced));
    let secret = "spec.writeConnectionSecretToRef";
    assert_eq!(
        at(&composite.schema, secret).required,
        ["name", "namespace"]
    );
    assert_eq!(at(&claim.schema, secret).required, ["name"]);
    at(&composite.schema, "spec.compositionSelector.matchLabels");
    at(&claim.schema, "spec.size");
    let policy = at(&claim.schema, "spec.compositeDeletePolicy");
    assert_eq!(policy.default, Some("Foreground".into()));
}

#[test]
fn a_mistake_is_reported_at_its_line() {
    for (text, expected) in [
        (
            definition("v2", "scope: Global"),
            "a.yaml:17:10: `scope` must be",
        ),
        (
            definition("v2", "claimNames: {}"),
            "a.yaml:17:15: `claimNames` needs the scope",
        ),
        (definition("v2", "").replace("integer", "int"), "a.yaml:15:"),
        (
            definition("v2", "").replace("schema:", "scheme:"),
            "`schema` is missing",
        ),
    ] {
        let error = SchemaSet::read("a.yaml", text.as_bytes())
            .unwrap_err()
            .to_string();
        assert!(error.contains(expected), "{error}");
        assert!(error.ends_with("xstores.example.com)"), "{error}");
    }
}
