//! Quantities, durations, conditions, nested built-in types and errors.

use std::error::Error as _;

use kubemodel::k8s::apps::v1::DeploymentCondition;
use kubemodel::k8s::core::v1::{ConfigMap, Container, ContainerPort, PodSpec, VolumeMount};
use kubemodel::k8s::meta::v1::Time;
use kubemodel::prelude::*;
use kubemodel::{ErrorKind, GoDuration, ParsedQuantity, conditions, jiff};

use crate::error_paths;

fn quantity(text: &str) -> ParsedQuantity {
    text.parse().unwrap()
}

#[test]
fn quantities_add_and_print_as_the_server_s() {
    for (terms, sum) in [
        (["100m", "0.9"], "1"),
        (["1Gi", "512Mi"], "1536Mi"),
        (["1Ki", "1"], "1025"),
        (["0", "2Gi"], "2Gi"),
        (["1e3", "2k"], "3e3"),
        (["1", "-1500m"], "-500m"),
    ] {
        assert_eq!(
            terms
                .map(quantity)
                .into_iter()
                .sum::<ParsedQuantity>()
                .to_string(),
            sum
        );
    }
    assert_eq!((quantity("256Mi") * -4).to_string(), "-1Gi");
    assert!(quantity("1000m") == quantity("1") && quantity("1M") < quantity("1Mi"));
    assert_eq!(
        (quantity("1001m").value(), quantity("1u").milli_value()),
        (2, 1)
    );
    assert!("1 Gi".parse::<ParsedQuantity>().is_err());
}

#[test]
fn durations_print_as_go_s() {
    for (text, printed) in [
        ("0", "0s"),
        ("1500ns", "1.5µs"),
        ("0.25s", "250ms"),
        ("-90m", "-1h30m0s"),
        ("61.5s", "1m1.5s"),
        ("100h", "100h0m0s"),
    ] {
        assert_eq!(text.parse::<GoDuration>().unwrap().to_string(), printed);
    }
    assert!("1d".parse::<GoDuration>().is_err());
    assert!(std::time::Duration::try_from(GoDuration::from_nanos(-1)).is_err());
}

#[test]
fn a_condition_keeps_its_time_until_its_status_changes() {
    let long_ago = Time(jiff::Timestamp::UNIX_EPOCH);
    let mut all = vec![conditions::new("Ready", false, "Pending", "")];
    all[0].last_transition_time = long_ago.clone();
    let mut set = |is_true, reason| {
        let changed = conditions::set(&mut all, conditions::new("Ready", is_true, reason, ""));
        (changed.unwrap(), all[0].last_transition_time == long_ago)
    };
    assert_eq!(set(false, "Pending"), (false, true));
    assert_eq!(set(false, "Pulling"), (true, true));
    assert_eq!(set(true, "Running"), (true, false));
}

#[test]
fn a_condition_of_another_type_gets_a_time() {
    let mut all = Vec::new();
    let available = DeploymentCondition::default()
        .type_("Available")
        .status("True");
    conditions::set(&mut all, available).unwrap();
    assert!(all[0].last_transition_time.is_some() && conditions::is_true(&all, "Available"));
}

#[test]
fn nested_built_in_types_validate_by_themselves() {
    let mount = VolumeMount::default().name("data").mount_path("/data");
    let web = Container::default()
        .name("web")
        .image("web")
        .volume_mounts([mount]);
    web.validate().unwrap();
    let port = ContainerPort::default().container_port(70_000);
    assert_eq!(
        error_paths(&web.clone().name("Web").ports([port])),
        ["name", "ports[0].containerPort"]
    );
    assert_eq!(
        error_paths(&PodSpec::default().containers([web])),
        ["containers[0].volumeMounts[0].name"]
    );
}

#[test]
fn errors_have_a_kind_and_a_source() {
    let error = |rest| {
        ConfigMap::from_yaml(&format!("apiVersion: v1\nkind: ConfigMap\n{rest}")).unwrap_err()
    };
    assert_eq!(error("date: {}").kind(), ErrorKind::UnknownField);
    assert_eq!(error("data: 1").kind(), ErrorKind::InvalidValue);
    assert_eq!(error("data: [").kind(), ErrorKind::Syntax);
    assert!(error("data: [").source().is_some());
}
