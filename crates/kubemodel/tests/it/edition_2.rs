//! What the second edition of generated code adds.

use std::collections::HashSet;

use kube::CustomResourceExt;
use kube::core::object::{HasSpec, HasStatus};
use kubemodel::k8s::core::v1::{Container, EnvVar, SecretKeySelector};
use kubemodel::prelude::*;
use kubemodel::{ErrorKind, GoDuration, Untyped, crd, json};

use crate::error_paths;
use crate::snapshot_2::net_example_com::v1::listener::prefixed::*;
use crate::snapshot_2::net_example_com::v1::tunnel::prefixed::*;
use crate::snapshot_2::net_example_com::{v1alpha1, v1beta1};

pub const CRDS: &str = include_str!("../listeners.yaml");

pub fn listener() -> Listener {
    Listener::named("web").spec(ListenerSpec::default().host("example.com").port(443))
}

#[test]
fn setters_take_an_option_and_append() {
    let spec = (listener().spec.weight(0.5).maybe_weight(None::<f64>))
        .maybe_protocol(Some(ListenerProtocol::Http))
        .add_headers([("a", "1"), ("b", "2")])
        .add_headers([("b", "3")]);
    assert_eq!(
        json!(spec),
        json!({"host": "example.com", "port": 443, "protocol": "HTTP", "headers": {"a": "1", "b": "3"}})
    );
    let variable = |name| EnvVar::default().name(name);
    let container = (Container::default().env([variable("A")]))
        .add_env([variable("B")])
        .maybe_image(Some("web"));
    assert_eq!(
        json!(container),
        json!({"name": "", "image": "web", "env": [{"name": "A"}, {"name": "B"}]})
    );
}

#[test]
fn a_field_s_own_setter_wins_a_clash() {
    let spec = ListenerSpec::default().add_aliases(true);
    assert_eq!((spec.add_aliases, spec.aliases), (Some(true), None));
}

#[test]
fn each_choice_has_a_constructor_and_the_message_names_the_fields() {
    ListenerBackend::new_service("web").validate().unwrap();
    let direct = ListenerBackend::new_address_and_port("10.0.0.1", 80);
    direct.validate().unwrap();
    assert_eq!(
        direct.service("web").issues()[0].message(),
        "may have only one of `service` or `address` with `port`"
    );
}

#[test]
fn enums_parse_and_sort() {
    assert_eq!("GRE".parse(), Ok(TunnelProtocol::Gre));
    let error = "gre".parse::<TunnelProtocol>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidValue);
    assert!(ListenerProtocol::Tcp < ListenerProtocol::Http);
}

#[test]
fn structs_that_are_equal_hash_alike() {
    let weighted = |weight: f64| listener().spec.weight(weight);
    let set = HashSet::from([0.0, -0.0, 1.5, 1.5].map(weighted));
    assert_eq!(set.len(), 2);
}

#[test]
fn a_field_has_the_user_s_type_or_a_built_in_of_its_shape() {
    let text = "{host: a, port: 1, timeout: 90s, password: {name: s, key: k}}";
    let spec: ListenerSpec = serde_json::from_value(json!({
        "host": "a", "port": 1, "timeout": "90s", "password": {"name": "s", "key": "k"}
    }))
    .unwrap();
    assert_eq!(spec.timeout, "1m30s".parse::<GoDuration>().ok());
    assert_eq!(
        spec.password,
        Some(SecretKeySelector::default().name("s").key("k"))
    );
    assert_eq!(ListenerSpec::from_yaml(text), Ok(spec));
    let error = ListenerSpec::from_yaml(&text.replace("90s", "soon")).unwrap_err();
    assert_eq!(error.path(), "timeout");
}

#[test]
#[expect(deprecated, reason = "the attribute is what is tested")]
fn a_deprecated_version_warns_and_an_unserved_one_fails() {
    let issues = v1beta1::Listener::named("a").issues();
    assert!(!issues[0].is_error() && issues[0].message().contains("use \"v1\""));
    assert_eq!(error_paths(&v1alpha1::Listener::named("a")).len(), 1);
}

#[test]
fn a_kind_gives_the_crd_that_it_came_from() {
    let source: Vec<Untyped> = kubemodel::read_stream(CRDS).unwrap();
    assert_eq!(
        crd::changes(&source[1].decode().unwrap(), &Tunnel::crd()),
        Ok(vec![])
    );
    Listener::crd().validate().unwrap();
    let changes = crd::changes(&source[0].decode().unwrap(), &Listener::crd()).unwrap();
    assert!(
        changes
            .iter()
            .all(|it| it.api_version != "net.example.com/v1")
    );
    assert_eq!(Listener::crd_name(), "listeners.net.example.com");
    assert_eq!(Listener::shortnames(), ["lsn"]);
}

#[test]
fn kinds_have_kube_s_spec_and_status() {
    let mut listener = listener();
    listener.spec_mut().port = 80;
    *listener.status_mut() = Some(ListenerStatus::default());
    assert_eq!(HasSpec::spec(&listener).port, 80);
    assert!(HasStatus::status(&listener).is_some());
}
