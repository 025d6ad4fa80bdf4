//! Packages and addresses, which go through the cache.

use std::path::Path;

use kubemodel_catalog::{COLLECTION, Detail, Freshness, Package, Remote, Resolved, Url};
use kubemodel_files::STDIN;
use kubemodel_schema::{LazyKind, SchemaSet};

use super::Source;
use crate::{Error, Workspace};

/// The packages of release 0.1. A later one must not change what a command did before it existed,
/// so some rules hold only for these. This list never grows.
const FIRST_RELEASE: &str = "\
    argo-cd argo-rollouts argo-workflows autoscaler cert-manager clickhouse cloudnative-pg \
    config-connector contour elastic-cloud envoy-gateway external-secrets fission flagger flink \
    flux-cd gateway-api gateway-api-experimental gke grafana-agent-operator grafana-operator \
    hierarchical-namespaces istio jaeger-operator k8ssandra-operator kapp-controller karpenter \
    keda knative kubedb kyverno linkerd longhorn milvus-operator nats opentelemetry-operator \
    pipelines-as-code postgres-operator prometheus-operator pulsar-resources-operator \
    rabbitmq-cluster-operator rabbitmq-messaging-topology-operator redis-operator sealed-secrets \
    seldon-core-operator shipwright smi spicedb spiffe strimzi-kafka-operator thanos-operator \
    tidb-operator traefik victoria-metrics-operator";

/// Several at once, so that their files are downloaded together.
pub(crate) struct Remotes(pub Vec<Remote>);

impl Remotes {
    /// The packages that are written `NAME` or `NAME@REF`.
    pub fn packages(packages: &[impl AsRef<str>]) -> Result<Self, Error> {
        let requests = packages.iter().map(|text| text.as_ref().parse());
        let remotes = requests.map(|request| request.map(Remote::Package));
        Ok(Self(remotes.collect::<Result<_, _>>()?))
    }

    fn resolve(&self, workspace: &Workspace) -> Result<Vec<Resolved>, Error> {
        let names = self.0.iter().filter_map(Remote::package_name);
        let second_hand: Vec<_> = names.filter(|it| Package::is_second_hand(it)).collect();
        if !second_hand.is_empty() {
            workspace.observer.note(&format!(
                "using second-hand CRDs from {COLLECTION}, whose version cannot be chosen: {}",
                second_hand.join(", ")
            ));
        }
        self.0.iter().map(|it| resolve(it, workspace)).collect()
    }
}

impl Source for Remotes {
    fn read(&self, workspace: &Workspace) -> Result<SchemaSet, Error> {
        let resolved = self.resolve(workspace)?;
        let sets = read_resolved(&Vec::from_iter(&resolved), workspace)?;
        Ok(sets.into_iter().collect())
    }

    fn list(&self, workspace: &Workspace, detail: Detail) -> Result<Vec<LazyKind>, Error> {
        if self.0.is_empty() {
            return Ok(Vec::new());
        }
        let lists = workspace.store()?.list(self.resolve(workspace)?, detail)?;
        Ok(lists.into_iter().flatten().collect())
    }

    fn package_names(&self) -> Vec<String> {
        let name = |remote: &Remote| remote.package_name().map(String::from);
        self.0.iter().filter_map(name).collect()
    }
}

/// All that each of `sources` declares.
pub(super) fn read_resolved(
    sources: &[&Resolved],
    workspace: &Workspace,
) -> Result<Vec<SchemaSet>, Error> {
    if sources.is_empty() {
        return Ok(Vec::new());
    }
    Ok(workspace.store()?.load(sources)?)
}

/// Within a project, a source that the project has means what its lock file pins.
fn resolve(remote: &Remote, workspace: &Workspace) -> Result<Resolved, Error> {
    let is_meant = |pinned: &&Resolved| match (remote, pinned) {
        (Remote::Package(asked), Resolved::Package(known, _)) if asked.git_ref.is_none() => {
            asked.name == known.name
        }
        _ => pinned.remote() == *remote,
    };
    if let Some(project) = workspace.project() {
        let lock = project.lock()?;
        let pinned = project.remotes().filter_map(|it| lock.get(it.0, it.1));
        if let Some(pinned) = pinned.filter(is_meant).last() {
            return Ok(pinned.clone());
        }
    }
    Ok(workspace.store()?.resolve(remote, Freshness::Usual)?)
}

/// The package or the address that `text` names, or `None` if it is a path. Only the first
/// release's names win over a file that exists, which `./NAME` still reaches.
pub fn remote_named(text: &str) -> Result<Option<Remote>, Error> {
    if Url::has_scheme(text) {
        return Ok(Some(Remote::Url(text.parse()?)));
    }
    let name = text.split('@').next().unwrap_or_default();
    if !is_in_first_release(name)
        && (text == STDIN || name.contains(['/', '\\', '.']) || Path::new(text).exists())
    {
        return Ok(None);
    }
    match text.parse() {
        Ok(request) => Ok(Some(Remote::Package(request))),
        Err(cause) if Package::exists(name) => Err(cause.into()),
        Err(cause) => {
            let name = text.into();
            Err(Error::UnknownSource { name, cause })
        }
    }
}

pub(super) fn is_in_first_release(package: &str) -> bool {
    FIRST_RELEASE.split(' ').any(|known| known == package)
}

/// What to tell a user whose argument `path` is also the name of a package.
pub fn package_hidden_by(path: &str) -> Option<String> {
    let is_name = !path.contains(['/', '\\', '.']) && Package::exists(path);
    is_name.then(|| {
        format!(
            "{path} is read as a path, since it exists: `--package {path}` means the package of \
             that name, and `./{path}` means the path without this note"
        )
    })
}
