use kubemodel_schema::SchemaSet;

use super::*;
use crate::plan::Choices;

const CRD: &str = "
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ovens.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Oven, plural: ovens}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              label: {type: string}
              owner: {type: string}
              added: {type: object, properties: {later: {type: string}}}
              notes: {type: object, properties: {author: {type: string}}}
              trays:
                type: array
                items: {type: object, properties: {owner: {type: string}}}
";

const NAMES: &str = r#"
kinds:
  example.com/v1/Oven: example.com/oven/v1.Oven
packages:
  example.com/oven/v1:
    apiVersion: example.com/v1
    types:
      Oven: {fields: {spec: Recipe Formula}}
      Formula: {}
      Recipe:
        embeds: example.com/oven/shared.Common
        fields: {label: "", notes: Recipe-notes, removed: Tray, trays: Trays}
      Recipe-notes: {anonymous: true, fields: {author: Cook}}
      Cook: {underlying: example.com/oven/shared.Person}
      Trays: {underlying: "[]Tray"}
      Tray: {fields: {owner: example.com/oven/shared.Person}}
  example.com/oven/shared:
    types:
      Common: {fields: {label: Person, owner: Person}, keys: [absent, owner]}
      Person: {}
"#;

#[test]
fn each_named_type_is_found_wherever_the_fields_lead() {
    let choices = Choices {
        type_names: vec![TypeNames::from_yaml(NAMES.as_bytes()).unwrap().into()],
        ..Choices::default()
    };
    let set = SchemaSet::read("oven.yaml", CRD.as_bytes()).unwrap();
    let plan = Plan::new(&set, &choices).unwrap();
    let line = |named: &NamedType| {
        let uses = named.uses.iter().map(|at| {
            let items = "[]".repeat(at.depth);
            format!(" .{}{items} {:?}", at.keys.join("."), at.role)
        });
        format!("{}:{}", named.name, uses.collect::<String>())
    };
    assert_eq!(
        plan.named_types.iter().map(line).collect::<Vec<_>>(),
        [
            "Oven: . Declared",
            "Recipe: .spec Declared",
            "Formula: .spec Declared",
            "Trays: .spec.trays Declared",
            "Tray: .spec.trays[] Declared",
            "Cook: .spec.notes.author Declared",
            "Person: .spec.owner Declared .spec.trays.owner Declared .spec.notes.author Underlying",
            "Common: .spec Embedded([\"owner\"])",
        ]
    );
}
