//! Writes an application's manifests, checked, for `kubectl apply -f -`.

use kubemodel::Bundle;
use kubemodel::argo_rollouts::v1alpha1::{
    CanaryStep, CanaryStrategy, Rollout, RolloutPause, RolloutSpec, RolloutStrategy,
};
use kubemodel::k8s::core::v1::{
    Container, ContainerPort, PodSpec, PodTemplateSpec, ResourceRequirements, Service, ServicePort,
    ServiceSpec,
};
use kubemodel::k8s::meta::v1::{LabelSelector, ObjectMeta};
use kubemodel::prelude::*;
use models::example_com::v1::backup::prelude::*;

const LABELS: [(&str, &str); 1] = [("app", "shop")];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bundle = Bundle::new()
        .with(&service())?
        .with(&rollout())?
        .with(&backup())?;
    bundle.validate()?;
    print!("{}", bundle.to_yaml()?);
    Ok(())
}

fn service() -> Service {
    let http = ServicePort::default().port(80).target_port("http");
    Service::named("shop").spec(ServiceSpec::default().selector(LABELS).ports([http]))
}

fn rollout() -> Rollout {
    let web = Container::default()
        .name("web")
        .image("example.com/shop:1.4")
        .ports([ContainerPort::default().name("http").container_port(8080)])
        .resources(
            ResourceRequirements::default().requests([("cpu", "250m"), ("memory", "128Mi")]),
        );
    let template = PodTemplateSpec::default()
        .metadata(ObjectMeta::default().labels(LABELS))
        .spec(PodSpec::default().containers([web]));
    let canary = CanaryStrategy::default().steps([
        CanaryStep::default().set_weight(20),
        CanaryStep::default().pause(RolloutPause::default().duration("10m")),
    ]);
    Rollout::named("shop").spec(
        RolloutSpec::default()
            .replicas(5)
            .selector(LabelSelector::default().match_labels(LABELS))
            .template(template)
            .strategy(RolloutStrategy::default().canary(canary)),
    )
}

fn backup() -> Backup {
    Backup::named("shop").spec(
        BackupSpec::default()
            .schedule("0 3 * * *")
            .destination(BackupDestination::default().bucket("shop-backups"))
            .selector(LabelSelector::default().match_labels(LABELS)),
    )
}
