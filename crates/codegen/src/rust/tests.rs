//! What the compiled snapshot in the kubemodel crate's tests does not show.

use kubemodel_schema::{Kind, KubernetesVersion, Property, Schema, SchemaSet, Type, builtin};

use crate::output::Files;
use crate::plan::Choices;
use crate::type_names::TypeNames;

fn generated(set: &SchemaSet, own_built_ins: bool) -> Files {
    let choices = Choices {
        own_built_ins,
        ..Choices::default()
    };
    super::files(set, &choices, &super::Options::default()).unwrap()
}

/// A kind whose `spec` is a container as a CRD made for Kubernetes `1.minor` inlines it.
fn with_container_of(minor: u16) -> SchemaSet {
    let container = builtin::definition("io.k8s.api.core.v1.Container").unwrap();
    let kept = container
        .properties
        .iter()
        .filter(|p| p.versions.contains(KubernetesVersion::v1(minor)));
    let spec = Schema {
        definition: None,
        properties: kept
            .map(|p| Property::new(p.name.clone(), p.schema.clone()))
            .collect(),
        ..Schema::clone(&container)
    };
    let root = Schema {
        ty: Type::Object,
        properties: vec![Property::new("spec", spec)],
        ..Schema::default()
    };
    SchemaSet {
        kinds: vec![Kind::new("example.com/v1", "Task", root).into()],
        ..SchemaSet::default()
    }
}

#[test]
fn a_reused_type_with_a_newer_field_is_named_through_its_release() {
    let module =
        |minor| generated(&with_container_of(minor), false)["example_com/v1/mod.rs"].clone();
    assert!(module(34).contains("pub spec: Option<kubemodel::k8s::v1_34::core::v1::Container>"));
    assert!(module(33).contains("pub spec: Option<kubemodel::k8s::core::v1::Container>"));
}

#[test]
fn built_in_kinds_are_k8s_openapis_unless_reuse_is_off() {
    let set = builtin::set(KubernetesVersion::DEFAULT);
    let apps = |own| generated(&set, own)["apps/v1/mod.rs"].clone();
    assert!(apps(false).contains("pub type Deployment = kubemodel::k8s::apps::v1::Deployment;"));
    let own = apps(true);
    let (_, deployment) = own.split_once("pub struct Deployment {").unwrap();
    assert_eq!(
        deployment.lines().nth(2),
        Some("    pub metadata: kubemodel::k8s::meta::v1::ObjectMeta,")
    );
}

#[test]
fn a_copy_that_makes_a_nested_field_optional_is_not_reused() {
    let probe = |required: &str| {
        let yaml = format!(
            "type: object
properties:
  spec:
    type: object
    properties:
      exec: {{type: object}}
      tcpSocket: {{type: object}}
      periodSeconds: {{type: integer}}
      httpGet: {{type: object, required: [{required}], properties: {{port: {{type: integer}}}}}}"
        );
        let document = kubemodel_document::read_all(yaml.as_bytes())
            .unwrap()
            .remove(0);
        let mut set = SchemaSet::default();
        let schema = Schema::from_node(&document.root).unwrap();
        set.kinds
            .push(Kind::new("example.com/v1", "Task", schema).into());
        generated(&set, false)["example_com/v1/task.rs"].contains("core::v1::Probe")
    };
    assert!(probe("port") && !probe(""));
}

#[test]
fn choosing_kinds_moves_no_go_name() {
    let with_spec = |kind: &str| {
        let spec = Schema {
            ty: Type::Object,
            properties: vec![Property::new(kind, Schema::default())],
            ..Schema::default()
        };
        let root = Schema {
            ty: Type::Object,
            properties: vec![Property::new("spec", spec)],
            ..Schema::default()
        };
        Kind::new("example.com/v1", kind, root).into()
    };
    let set = SchemaSet {
        kinds: vec![with_spec("Go"), with_spec("Task")],
        ..SchemaSet::default()
    };
    let names = "{kinds: {example.com/v1/Task: a.example/v1.Task}, packages: {a.example/v1: \
        {types: {Task: {fields: {spec: GoSpec}}, GoSpec: {}}}}}";
    let mut choices = Choices::default();
    let names = TypeNames::from_yaml(names.as_bytes()).unwrap();
    choices.type_names.push(names.into());
    let whole = super::files(&set, &choices, &Default::default()).unwrap();
    assert!(whole["example_com/v1/go_.rs"].contains("pub struct GoSpec {"));
    choices.filter.kinds.push("Task".to_owned());
    let chosen = super::files(&set, &choices, &Default::default()).unwrap();
    for file in ["example_com/v1/go_.rs", "example_com/v1/task.rs"] {
        assert_eq!(chosen[file], whole[file]);
    }
}
