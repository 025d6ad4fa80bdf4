//! Models through kube, against a real API server.

use std::fmt::Debug;
use std::time::Duration;

use futures::{StreamExt, TryStreamExt};
use kube::api::{Patch, PatchParams, PostParams};
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::core::{DeserializeGuard, NamespaceResourceScope};
use kube::runtime::{WatchStreamExt, watcher};
use kube::{Api, Client, Config, ResourceExt};
use kubemodel::argo_rollouts::v1alpha1::{Rollout, RolloutSpec, RolloutStatus};
use kubemodel::k8s_openapi::Resource;
use kubemodel::{Model, Object, Untyped, Value, json};
use kubemodel_testbed::ApiServer;

use crate::generated::backup;
use crate::snapshot::example_com::v1::backup::prelude::*;

pub async fn client(server: &ApiServer) -> Client {
    let kubeconfig = Kubeconfig::read_from(server.kubeconfig()).unwrap();
    let mut config = Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default())
        .await
        .unwrap();
    config.proxy_url = None;
    Client::try_from(config).unwrap()
}

/// Creates, reads and patches the status of `object`, and returns what a watcher then sees.
async fn live<K>(client: Client, object: &K, status: Value) -> K
where
    K: Object
        + Resource<Scope = NamespaceResourceScope>
        + Clone
        + Debug
        + PartialEq
        + Send
        + 'static,
{
    let api = Api::<K>::namespaced(client, "default");
    let created = api.create(&PostParams::default(), object).await.unwrap();
    assert_eq!(api.get(&object.name_any()).await.unwrap(), created);

    let mut changes = watcher(api.clone(), watcher::Config::default())
        .applied_objects()
        .boxed();
    let mut next = async || {
        tokio::time::timeout(Duration::from_secs(30), changes.try_next())
            .await
            .unwrap()
            .unwrap()
            .unwrap()
    };
    assert_eq!(next().await, created);
    let patch = Patch::Merge(json!({"status": status}));
    let patched = api
        .patch_status(&object.name_any(), &PatchParams::default(), &patch)
        .await
        .unwrap();
    assert_eq!(next().await, patched);
    patched
}

/// A CRD for the bundled kind that takes any spec, and so also a number that no `int32` holds.
fn rollouts() -> Value {
    json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": "rollouts.argoproj.io"},
        "spec": {
            "group": Rollout::GROUP, "scope": "Namespaced",
            "names": {"kind": Rollout::KIND, "plural": Rollout::URL_PATH_SEGMENT},
            "versions": [{
                "name": Rollout::VERSION, "served": true, "storage": true, "subresources": {"status": {}},
                "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}},
            }],
        },
    })
}

#[tokio::test]
#[ignore = "needs kube-apiserver"]
async fn generated_and_bundled_kinds_work_with_kube() {
    let server = ApiServer::start();
    let backups =
        Untyped::from_yaml(include_str!("../../../../examples/crds/backup.yaml")).unwrap();
    server.install(&json!(backups));
    server.install(&rollouts());
    let client = client(&server).await;

    let status = BackupStatus::default()
        .phase(BackupStatusPhase::Running)
        .last_run(kubemodel::DateTime::now());
    let stored = live(client.clone(), &backup(), json!(status)).await;
    let mut expected = backup();
    expected.apply_defaults().unwrap();
    assert_eq!((stored.spec, stored.status), (expected.spec, Some(status)));

    let rollout = Rollout::named("web").spec(RolloutSpec::default().replicas(3));
    let status = RolloutStatus::default().ready_replicas(2);
    let stored = live(client.clone(), &rollout, json!(status)).await;
    assert_eq!((stored.spec, stored.status), (rollout.spec, Some(status)));

    let path = "/apis/argoproj.io/v1alpha1/namespaces/default/rollouts/web";
    assert!(
        server
            .request(
                "PATCH",
                path,
                Some(&json!({"spec": {"replicas": 1_i64 << 40}}))
            )
            .is_success()
    );
    let guarded = Api::<DeserializeGuard<Rollout>>::namespaced(client, "default")
        .get("web")
        .await
        .unwrap();
    assert!(guarded.0.unwrap_err().error.contains("int32"));
}
