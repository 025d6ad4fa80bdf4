//! `--feature-gates` and `--runtime-config`.

use kubemodel_schema::{FeatureGates, KubernetesVersion, RuntimeConfig, builtin};
use kubemodel_testbed::{ApiServer, server_versions};

#[test]
fn a_gate_by_name_wins_over_its_stage() {
    let gates: FeatureGates = " AllAlpha=true, kube:HPAScaleToZero=False,"
        .parse()
        .unwrap();
    let is_on = |name, minor| gates.is_on(name, KubernetesVersion::v1(minor));
    assert_eq!(is_on("HPAScaleToZero", 34), Some(false));
    assert_eq!(is_on("HostnameOverride", 34), Some(true));
    assert_eq!(is_on("HostnameOverride", 33), None);
}

#[test]
fn a_mistake_in_a_flag_is_named() {
    let error = |text: &str| text.parse::<FeatureGates>().unwrap_err().to_string();
    assert!(error("HPAScaleToZeor=true").contains("HPAScaleToZero"));
    assert!(error("HPAScaleToZero").contains("HPAScaleToZero=true"));
    assert!(error("HPAScaleToZero=yes").contains("yes"));
    let error = "bacth/v1".parse::<RuntimeConfig>().unwrap_err();
    assert!(error.to_string().contains("batch/v1"));
}

#[test]
fn the_most_specific_setting_of_an_api_wins() {
    let text = "batch/v1/jobs,api/all=false,batch/v1=false,api/beta=true";
    let config: RuntimeConfig = text.parse().unwrap();
    let serves = |api_version, name| config.serves(&builtin::kind(api_version, name).unwrap());
    assert_eq!(serves("batch/v1", "Job"), Some(true));
    assert_eq!(serves("batch/v1", "CronJob"), Some(false));
    assert_eq!(serves("v1", "Pod"), Some(false));
    assert_eq!(serves("resource.k8s.io/v1beta2", "DeviceClass"), Some(true));
}

#[test]
#[ignore = "needs kube-apiserver"]
fn the_table_has_the_gates_of_each_server() {
    for version in server_versions() {
        let metrics = ApiServer::start_with(&version, &[]).request("GET", "/metrics", None);
        let lines = metrics.body["message"].as_str().unwrap().lines();
        let states: Vec<_> = lines
            .filter_map(|line| line.strip_prefix("kubernetes_feature_enabled{name=\""))
            .map(|rest| (rest.split('"').next().unwrap(), rest.ends_with(" 1")))
            .filter(|(name, _)| !["AllAlpha", "AllBeta"].contains(name))
            .collect();
        assert!(states.len() > 100);
        for (name, is_on) in states {
            let ours = FeatureGates::default().is_on(name, version.parse().unwrap());
            assert_eq!(ours, Some(is_on), "{name} in {version}");
        }
    }
}
