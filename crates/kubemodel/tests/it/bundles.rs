//! Objects of mixed kinds, together.

use kubemodel::k8s::core::v1::{ConfigMap, Container};
use kubemodel::prelude::*;
use kubemodel::{Bundle, ErrorKind, json};

use crate::edition_2::{CRDS, listener};

#[test]
fn each_object_keeps_its_schema_and_names_its_issues() {
    let mut wrong = listener().in_namespace("shop");
    wrong.spec.port = -1;
    let bundle = Bundle::new().with(&ConfigMap::named("a")).unwrap();
    let bundle = bundle.with(&wrong).unwrap();
    let [issue] = &bundle.issues()[..] else {
        panic!("{:?}", bundle.issues());
    };
    assert_eq!(
        (issue.object(), issue.path()),
        (Some("Listener shop/web"), "spec.port")
    );
    let read = Bundle::from_yaml(&bundle.to_yaml().unwrap()).unwrap();
    assert!(read.iter().eq(bundle.iter()) && read.len() == 2);
}

#[test]
fn a_crd_in_the_bundle_judges_its_kinds() {
    let bundle = Bundle::from_yaml(CRDS).unwrap();
    let tunnel = json!({"apiVersion": "net.example.com/v1", "kind": "Tunnel", "metadata": {"name": "a"}, "spec": {"protocol": 1}});
    let invalid = bundle.with_object(&tunnel).unwrap().validate().unwrap_err();
    assert_eq!(invalid.issues()[0].path(), "spec.protocol");
}

#[test]
fn a_rule_that_needs_several_objects_has_its_line() {
    let text = "
apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: web}]}
  strategy:
    blueGreen: {activeService: web}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{port: 80}]}
";
    Bundle::from_yaml(text).unwrap().validate().unwrap();
    let other = text.replace("{selector: {app: web}", "{selector: {app: db}");
    let issues = Bundle::from_yaml(&other).unwrap().issues();
    assert_eq!(
        (issues[0].object(), issues[0].line()),
        (Some("Rollout web"), Some(11))
    );
}

#[test]
fn a_part_of_an_object_is_refused() {
    let error = Bundle::new().push(&Container::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MissingField);
}

#[test]
fn admission_and_references_count_if_the_validator_has_them() {
    let text = "
{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {pod-security.kubernetes.io/enforce: baseline}}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: deployer}}
---
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  hostPID: true
  serviceAccountName: deploer
  containers: [{name: web, image: web}]
";
    let bundle = Bundle::from_yaml(text).unwrap();
    assert!(bundle.issues().is_empty());
    let validator = kubemodel::Validator::new().admission(true).references(true);
    let issues = validator.bundle_issues(&bundle);
    let lines: Vec<_> = issues.iter().map(|it| it.line()).collect();
    assert_eq!(lines, [Some(10), Some(11)]);
}
