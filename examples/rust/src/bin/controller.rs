//! A controller for a generated kind: it marks each Backup of the current cluster as scheduled.

use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use kube::api::{Patch, PatchParams};
use kube::runtime::controller::{Action, Controller};
use kube::runtime::watcher;
use kube::{Api, Client, ResourceExt};
use kubemodel::json;
use models::example_com::v1::backup::prelude::*;

#[tokio::main(flavor = "current_thread")]
async fn main() -> kube::Result<()> {
    let client = Client::try_default().await?;
    Controller::new(
        Api::<Backup>::all(client.clone()),
        watcher::Config::default(),
    )
    .run(reconcile, retry, Arc::new(client))
    .for_each(|outcome| async move {
        match outcome {
            Ok((backup, _)) => println!("reconciled {backup}"),
            Err(error) => eprintln!("{error}"),
        }
    })
    .await;
    Ok(())
}

async fn reconcile(backup: Arc<Backup>, client: Arc<Client>) -> kube::Result<Action> {
    let status = BackupStatus::default()
        .phase(BackupStatusPhase::Scheduled)
        .observed_generation(backup.metadata.generation.unwrap_or_default());
    if backup.status.as_ref() != Some(&status) {
        let api = Api::<Backup>::namespaced(
            Client::clone(&client),
            &backup.namespace().unwrap_or_default(),
        );
        let patch = Patch::Merge(json!({ "status": status }));
        api.patch_status(&backup.name_any(), &PatchParams::default(), &patch)
            .await?;
    }
    Ok(Action::await_change())
}

fn retry(_: Arc<Backup>, _: &kube::Error, _: Arc<Client>) -> Action {
    Action::requeue(Duration::from_secs(10))
}
