//! The partial form: a patch holds only what was set.

use kube::Api;
use kube::api::{Patch, PatchParams};
use kubemodel::k8s::meta::v1::{LabelSelector, ObjectMeta};
use kubemodel::k8s::partial::apps::v1::{Deployment, DeploymentSpec, DeploymentStatus};
use kubemodel::k8s::partial::core::v1::{Container, EnvVar, PodSpec, PodTemplateSpec};
use kubemodel::prelude::*;
use kubemodel::{Untyped, Value, json, read_stream};
use kubemodel_testbed::ApiServer;

use crate::edition_2::{CRDS, listener};
use crate::server::client;
use crate::snapshot_2::net_example_com::v1 as whole;
use crate::snapshot_2::partial::net_example_com::v1::listener::prefixed::*;

fn with_container(container: Container) -> PodTemplateSpec {
    PodTemplateSpec::default().spec(PodSpec::default().containers([container.name("web")]))
}

#[test]
fn required_fields_are_left_out() {
    let patch = Listener::named("web").spec(ListenerSpec::default().port(80));
    assert_eq!(json!(patch)["spec"], json!({"port": 80}));
    assert_eq!(json!(Listener::named("web")).get("spec"), None);
    let template = with_container(Container::default());
    assert_eq!(
        json!(DeploymentSpec::default().template(template)),
        json!({"template": {"spec": {"containers": [{"name": "web"}]}}})
    );
}

#[tokio::test]
#[ignore = "needs kube-apiserver"]
async fn patches_of_a_custom_kind_leave_the_rest_alone() {
    let server = ApiServer::start();
    server.install(&json!(read_stream::<Untyped>(CRDS).unwrap()[0]));
    let api = Api::<whole::Listener>::namespaced(client(&server).await, "default");
    let (owner, tuner) = (PatchParams::apply("owner"), PatchParams::apply("tuner"));
    api.patch("web", &owner, &Patch::Apply(listener()))
        .await
        .unwrap();

    let spec = |spec: ListenerSpec| Listener::named("web").spec(spec);
    let weight = Patch::Apply(spec(ListenerSpec::default().weight(0.5)));
    let live = api.patch("web", &tuner, &weight).await.unwrap().spec;
    assert_eq!(
        (&*live.host, live.port, live.weight),
        ("example.com", 443, Some(0.5))
    );

    let port = Patch::Merge(spec(ListenerSpec::default().port(80)));
    let live = api
        .patch("web", &PatchParams::default(), &port)
        .await
        .unwrap()
        .spec;
    assert_eq!((&*live.host, live.port), ("example.com", 80));

    let health = |it: ListenerStatusHealth| {
        Listener::named("web").status(ListenerStatus::default().health(it))
    };
    let first = Patch::Apply(health(ListenerStatusHealth::default().ready(0).total(3)));
    api.patch_status("web", &owner, &first).await.unwrap();
    let second = Patch::Apply(health(ListenerStatusHealth::default().ready(2)));
    let live = api
        .patch_status("web", &tuner.force(), &second)
        .await
        .unwrap();
    assert_eq!(
        json!(live.status),
        json!({"health": {"ready": 2, "total": 3}})
    );
}

#[tokio::test]
#[ignore = "needs kube-apiserver"]
async fn two_managers_share_a_deployment() {
    let server = ApiServer::start();
    let api = Api::<Deployment>::namespaced(client(&server).await, "default");
    let (owner, tuner) = (PatchParams::apply("owner"), PatchParams::apply("tuner"));
    let spec = |spec: DeploymentSpec| Deployment::named("web").spec(spec);
    let labels = [("app", "web")];
    let template = with_container(Container::default().image("web:1"));
    let all = DeploymentSpec::default()
        .selector(LabelSelector::default().match_labels(labels))
        .template(template.metadata(ObjectMeta::default().labels(labels)));
    api.patch("web", &owner, &Patch::Apply(spec(all)))
        .await
        .unwrap();

    let debug = with_container(Container::default().env([EnvVar::default().name("DEBUG")]));
    let debug = Patch::Apply(spec(DeploymentSpec::default().template(debug)));
    api.patch("web", &tuner, &debug).await.unwrap();
    let scale = Patch::Merge(spec(DeploymentSpec::default().replicas(3)));
    api.patch("web", &PatchParams::default(), &scale)
        .await
        .unwrap();
    let status =
        Patch::Apply(Deployment::named("web").status(DeploymentStatus::default().replicas(2)));
    let live = json!(api.patch_status("web", &tuner, &status).await.unwrap());

    let container = &live["spec"]["template"]["spec"]["containers"][0];
    assert_eq!(
        [&container["image"], &container["env"][0]["name"]],
        ["web:1", "DEBUG"]
    );
    assert_eq!(
        [&live["spec"]["replicas"], &live["status"]["replicas"]],
        [3, 2]
    );
    let managers = live["metadata"]["managedFields"].as_array().unwrap();
    let of_tuner = |it: &&Value| it["manager"] == "tuner" && it["subresource"].is_null();
    let owned = managers.iter().find(of_tuner).unwrap()["fieldsV1"].to_string();
    assert!(owned.contains("f:env") && !owned.contains("f:image") && !owned.contains("f:selector"));
}
