//! A controller for a CRD of its own: it gives each Site a Certificate and a Deployment.

use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use kube::api::{Patch, PatchParams};
use kube::runtime::controller::{Action, Controller};
use kube::runtime::watcher::Config;
use kube::{Api, Client, Resource, ResourceExt};
use kubemodel::k8s::meta::v1::{LabelSelector, ObjectMeta};
use kubemodel::k8s::partial::apps::v1::{Deployment, DeploymentSpec};
use kubemodel::k8s::partial::core::v1::{Container, PodSpec, PodTemplateSpec};
use kubemodel::prelude::*;
use kubemodel::{Bundle, Validator, conditions, json};
use models::certs_example_com::v1::certificate::prelude::*;
use models::site::Site;

const MANAGER: &str = "sites";

struct Context {
    client: Client,
    validator: Validator,
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Kube(#[from] kube::Error),
    #[error(transparent)]
    Model(#[from] kubemodel::Error),
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Error> {
    let client = Client::try_default().await?;
    let version = client.apiserver_version().await?.git_version;
    // A release that kubemodel does not know yet is judged as the version feature's.
    let validator = Validator::new()
        .kubernetes_version(&version)
        .unwrap_or_default();
    Controller::new(Api::<Site>::all(client.clone()), Config::default())
        .owns(Api::<Certificate>::all(client.clone()), Config::default())
        .owns(Api::<Deployment>::all(client.clone()), Config::default())
        .run(reconcile, retry, Arc::new(Context { client, validator }))
        .for_each(|outcome| async move {
            match outcome {
                Ok((site, _)) => println!("reconciled {site}"),
                Err(error) => eprintln!("{error}"),
            }
        })
        .await;
    Ok(())
}

async fn reconcile(site: Arc<Site>, context: Arc<Context>) -> Result<Action, Error> {
    let (name, namespace) = (site.name_any(), site.namespace().unwrap_or_default());
    let (client, manager) = (&context.client, PatchParams::apply(MANAGER).force());
    let (certificate, deployment) = (certificate(&site), deployment(&site));

    // Both are checked first, so that a bad spec applies neither.
    let bundle = Bundle::new().with(&certificate)?.with(&deployment)?;
    let mut applied = match context.validator.validate_bundle(&bundle) {
        Ok(()) => {
            Api::<Certificate>::namespaced(client.clone(), &namespace)
                .patch(&name, &manager, &Patch::Apply(certificate))
                .await?;
            Api::<Deployment>::namespaced(client.clone(), &namespace)
                .patch(&name, &manager, &Patch::Apply(deployment))
                .await?;
            conditions::new("Applied", true, "Applied", "")
        }
        // Trying again would not help: the Site has to change.
        Err(invalid) => conditions::new("Applied", false, "Invalid", invalid.to_string()),
    };
    applied.observed_generation = site.metadata.generation;

    let mut status = site.status.clone().unwrap_or_default();
    if conditions::set(&mut status.conditions, applied)? {
        let patch = Patch::Merge(json!({ "status": status }));
        Api::<Site>::namespaced(client.clone(), &namespace)
            .patch_status(&name, &PatchParams::default(), &patch)
            .await?;
    }
    Ok(Action::await_change())
}

fn certificate(site: &Site) -> Certificate {
    let spec = CertificateSpec::default()
        .secret_name(format!("{}-tls", site.name_any()))
        .dns_names([&site.spec.host])
        .issuer_ref(site.spec.issuer.clone());
    owned_by(site, Certificate::named(site.name_any()).spec(spec))
}

fn deployment(site: &Site) -> Deployment {
    let labels = [("example.com/site", site.name_any())];
    let web = Container::default().name("web").image(&site.spec.image);
    let template = PodTemplateSpec::default()
        .metadata(ObjectMeta::default().labels(labels.clone()))
        .spec(PodSpec::default().containers([web]));
    let spec = DeploymentSpec::default()
        .maybe_replicas(site.spec.replicas)
        .selector(LabelSelector::default().match_labels(labels))
        .template(template);
    owned_by(site, Deployment::named(site.name_any()).spec(spec))
}

fn owned_by<T: Object>(site: &Site, object: T) -> T {
    (site.controller_owner_ref(&()).into_iter()).fold(object, Object::with_owner)
}

fn retry(_: Arc<Site>, _: &Error, _: Arc<Context>) -> Action {
    Action::requeue(Duration::from_secs(10))
}
