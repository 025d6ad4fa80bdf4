use std::collections::{BTreeMap, BTreeSet};

use kubemodel_document::to_node;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;

fn crd(kind: &str, spec: &Value) -> Value {
    let plural = format!("{}s", kind.to_lowercase());
    let schema = json!({"type": "object", "properties": {"spec": spec}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.example.com")},
        "spec": {
            "group": "example.com",
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural},
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}}],
        },
    })
}

fn plan(kinds: &[(&str, &Value)], choices: &Choices) -> Result<Plan, Error> {
    let mut set = SchemaSet::default();
    for (kind, spec) in kinds {
        set.extend(SchemaSet::from_node(&to_node(&crd(kind, spec)).unwrap()).unwrap());
    }
    Plan::new(&set, choices)
}

/// Each place's address, with its full name.
fn names(plan: &Plan) -> BTreeMap<String, String> {
    let name = |place: &Place| {
        [&place.module[..], std::slice::from_ref(&place.name)]
            .concat()
            .join("::")
    };
    plan.iter()
        .map(|(id, place)| (plan.address(id), name(place)))
        .collect()
}

fn shape<'a>(plan: &'a Plan, address: &str) -> &'a Shape {
    &plan
        .iter()
        .find(|(id, _)| plan.address(*id) == address)
        .unwrap()
        .1
        .shape
}

fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties})
}

fn list(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

#[test]
fn a_name_is_its_holders_word_and_its_own() {
    let empty = object(json!({}));
    let canary = object(json!({"step": empty, "steps": list(object(json!({"pause": empty})))}));
    let plan = plan(
        &[("Release", &object(json!({"canary": canary})))],
        &Choices::default(),
    )
    .unwrap();
    assert_eq!(
        names(&plan).into_values().collect::<Vec<_>>(),
        [
            "Release",
            "release::ReleaseSpec",
            "release::spec::ReleaseCanary",
            "release::spec::canary::CanaryStep",
            "release::spec::canary::steps::CanaryStep",
            "release::spec::canary::steps::StepPause",
        ]
    );
}

#[test]
fn only_shapes_that_validate_alike_are_shared() {
    let reference = |name: Value| object(json!({"name": name}));
    let spec = object(json!({
        "a": reference(json!({"type": "string"})),
        "b": reference(json!({"type": "string", "description": "Other prose."})),
        "c": reference(json!({"type": "string", "maxLength": 3})),
    }));
    let plan = plan(&[("K", &spec)], &Choices::default()).unwrap();
    assert!(
        matches!(shape(&plan, "K.spec.b"), Shape::Alias(Ty::Place(id)) if plan[*id].name == "KA")
    );
    assert!(matches!(shape(&plan, "K.spec.c"), Shape::Struct(_)));
}

#[test]
fn a_built_in_type_is_reused_unless_a_field_would_be_lost() {
    let text = json!({"type": "string"});
    let toleration = json!({
        "effect": text, "key": text, "operator": text, "value": text,
        "tolerationSeconds": {"type": "integer", "format": "int64"},
    });
    let (mut wider, mut retyped) = (toleration.clone(), toleration.clone());
    wider["zone"] = text;
    retyped["value"] = json!({"type": "integer"});
    let spec = object(
        json!({"same": object(toleration), "wider": object(wider), "retyped": object(retyped)}),
    );
    let reused = plan(&[("K", &spec)], &Choices::default()).unwrap();
    assert!(
        matches!(shape(&reused, "K.spec.same"), Shape::Alias(Ty::BuiltIn(b)) if b.id.ends_with(".Toleration"))
    );
    assert!(matches!(shape(&reused, "K.spec.wider"), Shape::Struct(_)));
    assert!(matches!(shape(&reused, "K.spec.retyped"), Shape::Struct(_)));

    let own = plan(
        &[("K", &spec)],
        &Choices {
            own_built_ins: true,
            ..Choices::default()
        },
    )
    .unwrap();
    assert!(matches!(shape(&own, "K.spec.same"), Shape::Struct(_)));
}

#[test]
fn a_rename_is_given_and_exported_or_refused_with_its_cause() {
    let spec = object(json!({"a": object(json!({})), "b": object(json!({}))}));
    let renamed = |place: &str, name: &str| {
        let mut choices = Choices::default();
        choices.hints.renames.push((place.into(), name.into()));
        plan(&[("Kind", &spec)], &choices).map_err(|error| error.to_string())
    };
    let plan = renamed("example.com/v1/Kind.spec.b", "Mine").unwrap();
    let export = &plan[plan.packages[0].exports[0]];
    assert!(export.name == "Mine" && matches!(export.shape, Shape::Struct(_)));
    assert!(
        renamed("Kind.spec.b", "Kind")
            .unwrap_err()
            .contains("Kind has that name")
    );
    assert!(
        renamed("Kind.spec.b", "a b")
            .unwrap_err()
            .contains("begins with a capital")
    );
    assert!(
        renamed("Kind.spek", "Mine")
            .unwrap_err()
            .contains("did you mean \"Kind.spec\"")
    );
}

/// Few words, so that singulars, plurals and joined words meet often.
const KEYS: &[&str] = &[
    "step",
    "steps",
    "canary",
    "canaryStep",
    "stepPause",
    "pause",
    "spec",
    "status",
];

fn any_object() -> impl Strategy<Value = Value> {
    let leaves = prop_oneof![
        Just(json!({"type": "string", "enum": ["a"]})),
        Just(object(json!({})))
    ];
    let fields = |inner| {
        prop::collection::btree_map(prop::sample::select(KEYS), inner, 0..4)
            .prop_map(|fields| object(json!(fields)))
    };
    fields(
        leaves
            .prop_recursive(4, 32, 4, move |inner| {
                prop_oneof![fields(inner.clone()), inner.prop_map(list)]
            })
            .boxed(),
    )
}

/// Adds to `old` the fields of `new` that it lacks, at every depth.
fn grow(old: &mut Value, new: &Value) {
    if let (Some(old), Some(new)) = (old.get_mut("items"), new.get("items")) {
        grow(old, new);
    }
    if let (Some(Value::Object(old)), Some(Value::Object(new))) =
        (old.get_mut("properties"), new.get("properties"))
    {
        for (key, field) in new {
            grow(old.entry(key).or_insert(field.clone()), field);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_new_field_or_kind_takes_a_name_away(old in any_object(), new in any_object()) {
        let before = names(&plan(&[("Canary", &old)], &Choices::default()).unwrap());
        let mut grown = old.clone();
        grow(&mut grown, &new);
        let kinds = [("CanarySpec", &new), ("Canary", &grown), ("CanaryStep", &old)];
        let after = names(&plan(&kinds, &Choices::default()).unwrap());
        prop_assert_eq!(after.values().collect::<BTreeSet<_>>().len(), after.len());
        for (address, name) in &before {
            prop_assert_eq!(after.get(address), Some(name));
        }
    }

    #[test]
    fn choosing_a_kind_changes_no_name(a in any_object(), b in any_object()) {
        let kinds = [("HTTPStep", &a), ("HttpStep", &b), ("Step", &a)];
        let all = names(&plan(&kinds, &Choices::default()).unwrap());
        for (kind, _) in kinds {
            let mut choices = Choices::default();
            choices.filter.kinds.push(kind.into());
            for (address, name) in names(&plan(&kinds, &choices).unwrap()) {
                prop_assert_eq!(&all[&address], &name);
            }
        }
    }
}

/// The plan of an OpenAPI document with `count` definitions, each made from a reference to the next.
fn chain(count: usize, link: fn(Value) -> Value, last: Value) -> Result<Plan, Error> {
    let id = |index| format!("com.example.v1.Link{index}");
    let next = |index| json!({"$ref": format!("#/definitions/{}", id(index + 1))});
    let links = (0..count).map(|index| (id(index), link(next(index))));
    let definitions: serde_json::Map<_, _> = links.chain([(id(count), last)]).collect();
    let document = json!({"swagger": "2.0", "definitions": definitions}).to_string();
    let set = SchemaSet::read("chain.json", document.as_bytes()).unwrap();
    Plan::new(&set, &Choices::default())
}

fn narrowed(schema: Value) -> Value {
    json!({"allOf": [schema, {"required": ["a"]}]})
}

#[test]
fn a_schema_that_contains_itself_without_a_name_ends_untyped() {
    let itself = narrowed(json!({"$ref": "#/definitions/com.example.v1.Link0"}));
    let plan = chain(0, list, object(json!({"a": itself}))).unwrap();
    let Shape::Struct(fields) = shape(&plan, "Link0.a") else {
        panic!("{plan:?}");
    };
    assert_eq!(fields[0].ty, Ty::Any);
}

#[test]
fn a_loop_of_lists_is_cut_once() {
    let first = json!({"$ref": "#/definitions/com.example.v1.Link1"});
    let plan = chain(3, list, list(first)).unwrap();
    let is_cut = |(_, place): &(_, &Place)| matches!(place.shape, Shape::Alias(Ty::Any));
    let cut: Vec<_> = plan.iter().filter(is_cut).map(|(_, it)| &it.name).collect();
    assert_eq!(cut, ["Link1"]);
}

#[test]
fn references_that_multiply_past_the_limit_are_refused() {
    let fan_out = |next: Value| {
        let fields = (0..320).map(|index| (format!("f{index}"), narrowed(next.clone())));
        object(Value::Object(fields.collect()))
    };
    let error = chain(2, fan_out, object(json!({}))).unwrap_err();
    assert!(error.to_string().contains("more than 100000"), "{error}");
}
