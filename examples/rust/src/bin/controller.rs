//! A controller for a generated kind: it gives each Backup of the current cluster a CronJob.

use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use kube::api::{Patch, PatchParams};
use kube::runtime::controller::{Action, Controller};
use kube::runtime::watcher::Config;
use kube::{Api, Client, Resource, ResourceExt};
use kubemodel::k8s::batch::v1::{CronJob, CronJobSpec, JobSpec, JobTemplateSpec};
use kubemodel::k8s::core::v1::{Container, PodSpec, PodTemplateSpec};
use kubemodel::prelude::*;
use kubemodel::{Validator, json};
use models::example_com::v1::backup::prelude::*;

struct Context {
    client: Client,
    validator: Validator,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let client = Client::try_default().await?;
    let version = client.apiserver_version().await?.git_version;
    // A release that kubemodel does not know yet is judged as the version feature's.
    let validator = Validator::new()
        .kubernetes_version(&version)
        .unwrap_or_default();
    Controller::new(Api::<Backup>::all(client.clone()), Config::default())
        .owns(Api::<CronJob>::all(client.clone()), Config::default())
        .run(reconcile, retry, Arc::new(Context { client, validator }))
        .for_each(|outcome| async move {
            match outcome {
                Ok((backup, _)) => println!("reconciled {backup}"),
                Err(error) => eprintln!("{error}"),
            }
        })
        .await;
    Ok(())
}

async fn reconcile(backup: Arc<Backup>, context: Arc<Context>) -> kube::Result<Action> {
    let (name, namespace) = (backup.name_any(), backup.namespace().unwrap_or_default());
    let cron_job = cron_job(&backup);
    let phase = match context.validator.validate(&cron_job) {
        Ok(()) => {
            let cron_jobs = Api::<CronJob>::namespaced(context.client.clone(), &namespace);
            let manager = PatchParams::apply("backups").force();
            cron_jobs
                .patch(&name, &manager, &Patch::Apply(cron_job))
                .await?;
            BackupStatusPhase::Scheduled
        }
        // Trying again would not help: the Backup has to change.
        Err(invalid) => {
            eprintln!("{invalid}");
            BackupStatusPhase::Failed
        }
    };
    let status = BackupStatus::default()
        .phase(phase)
        .observed_generation(backup.metadata.generation.unwrap_or_default());
    let patch = Patch::Merge(json!({ "status": status }));
    let backups = Api::<Backup>::namespaced(context.client.clone(), &namespace);
    backups
        .patch_status(&name, &PatchParams::default(), &patch)
        .await?;
    Ok(Action::await_change())
}

fn cron_job(backup: &Backup) -> CronJob {
    let mut copier = Container::default()
        .name("copy")
        .image("example.com/copier:1")
        .args(["--bucket", &backup.spec.destination.bucket]);
    copier.resources.clone_from(&backup.spec.resources);
    let pod = PodSpec::default()
        .restart_policy("OnFailure")
        .containers([copier]);
    let job = JobSpec::default().template(PodTemplateSpec::default().spec(pod));
    let spec = CronJobSpec::default()
        .schedule(&backup.spec.schedule)
        .job_template(JobTemplateSpec::default().spec(job));
    let cron_job = CronJob::named(backup.name_any()).spec(spec);
    (backup.controller_owner_ref(&()).into_iter()).fold(cron_job, Object::with_owner)
}

fn retry(_: Arc<Backup>, _: &kube::Error, _: Arc<Context>) -> Action {
    Action::requeue(Duration::from_secs(10))
}
