//! The schemas of a running cluster. Only GET requests are made.

mod admission;
mod config;
mod flags;
mod oidc;

use std::collections::{BTreeMap, BTreeSet};

use kube::Client;
use kubemodel_schema::{KubernetesVersion, Provenance, Registry, SchemaSet};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use ureq::http::Request;

pub use self::admission::AdmissionObjects;
use self::config::configure;
pub use self::flags::ServerFlags;
use crate::download::timeout_from_env;
use crate::{Error, net};

const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const PAGE_SIZE: usize = 100;

type AnyError = Box<dyn std::error::Error>;

/// What a cluster serves beyond the built-in kinds.
#[derive(Debug)]
pub struct Cluster {
    /// Its release, or the nearest that the built-in table has.
    pub version: KubernetesVersion,
    /// Its custom and aggregated kinds.
    pub schemas: SchemaSet,
    /// Its flags, if they were asked for.
    pub flags: ServerFlags,
    /// What could not be read exactly, in sentences for the user.
    pub warnings: Vec<String>,
}

impl Cluster {
    /// Reads the cluster that `context`, or else the current context, names in the kubeconfig.
    /// In a pod that has no kubeconfig, it reads the pod's own cluster.
    pub fn read(context: Option<&str>, with_flags: bool) -> Result<Self, Error> {
        connect(context, async |api| {
            let mut cluster = Self::read_with(api).await?;
            if with_flags {
                cluster.flags = ServerFlags::read(api, cluster.version).await;
            }
            Ok(cluster)
        })
    }

    async fn read_with(api: &Api) -> Result<Self, AnyError> {
        let release = api.json::<Release>("/version").await?.git_version;
        let version = nearest_version(&release);
        let mut cluster = Self {
            version,
            schemas: SchemaSet::default(),
            flags: ServerFlags::default(),
            warnings: Vec::new(),
        };
        if release.parse::<KubernetesVersion>().is_err() {
            let warning = format!("the cluster runs {release}, so built-in kinds follow {version}");
            cluster.warnings.push(warning);
        }
        match api.crds().await {
            Ok(schemas) => cluster.schemas = schemas,
            Err(error) if has_status(&error, 403) => cluster.warnings.push(
                "you may not list the cluster's CRDs, so its schemas come from its OpenAPI \
                 documents, which leave out short names and some constraints"
                    .to_owned(),
            ),
            Err(error) => return Err(error),
        }
        cluster.add_other_apis(api).await?;
        Ok(cluster)
    }

    /// Adds the API versions that neither the table nor a CRD describes.
    async fn add_other_apis(&mut self, api: &Api) -> Result<(), AnyError> {
        let mut known = Registry::new(self.version).kinds();
        known.retain(|kind| kind.provenance == Provenance::BuiltIn);
        let built_in: BTreeSet<_> = known.iter().map(|kind| kind.group.as_str()).collect();
        let custom: BTreeSet<_> = self.schemas.kinds.iter().map(|k| k.api_version()).collect();
        for (path, document) in api.json::<OpenApiIndex>("/openapi/v3").await?.paths {
            let api_version = path.strip_prefix("apis/").unwrap_or_default();
            let is_other = |(group, _)| !built_in.contains(group) && !custom.contains(api_version);
            if !api_version.split_once('/').is_some_and(is_other) {
                continue;
            }
            // One aggregated server that is down must not hide the rest.
            match api.schemas(&document.url).await {
                Ok(mut set) => {
                    set.kinds.retain(|kind| kind.api_version() == api_version);
                    self.schemas.extend(set);
                }
                Err(error) => {
                    let cause = describe(&*error);
                    self.warnings
                        .push(format!("{api_version} is left out: {cause}"));
                }
            }
        }
        Ok(())
    }
}

/// Gives `read` the API of the cluster that `context` names.
fn connect<T>(
    context: Option<&str>,
    read: impl AsyncFnOnce(&Api) -> Result<T, AnyError>,
) -> Result<T, Error> {
    let timeout = timeout_from_env()?;
    let mut cluster = "the cluster".to_owned();
    let attempt = || -> Result<T, AnyError> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let config = configure(context, timeout)?;
        cluster = format!(
            "the cluster at {}",
            net::redacted(&config.cluster_url.to_string())
        );
        runtime.block_on(async { read(&Api(Client::try_from(config)?)).await })
    };
    let outcome = attempt();
    outcome.map_err(|error| Error::Cluster {
        cluster,
        cause: describe(&*error),
    })
}

struct Api(Client);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Release {
    git_version: String,
}

#[derive(Deserialize)]
struct Page {
    metadata: kube::core::ListMeta,
}

#[derive(Deserialize)]
struct OpenApiIndex {
    paths: BTreeMap<String, OpenApiDocument>,
}

#[derive(Deserialize)]
struct OpenApiDocument {
    #[serde(rename = "serverRelativeURL")]
    url: String,
}

impl Api {
    async fn text(&self, path: &str) -> Result<String, AnyError> {
        let request = Request::get(path).header("accept", "application/json");
        Ok(self.0.request_text(request.body(Vec::new())?).await?)
    }

    async fn json<T: DeserializeOwned>(&self, path: &str) -> Result<T, AnyError> {
        let decoded = serde_json::from_str(&self.text(path).await?);
        Ok(decoded.map_err(|error| format!("{path} is not as Kubernetes serves it: {error}"))?)
    }

    async fn schemas(&self, path: &str) -> Result<SchemaSet, AnyError> {
        Ok(SchemaSet::read(path, self.text(path).await?.as_bytes())?)
    }

    async fn crds(&self) -> Result<SchemaSet, AnyError> {
        let mut schemas = SchemaSet::default();
        self.each_page(CRDS, |text| {
            schemas.extend(SchemaSet::read(CRDS, text.as_bytes())?);
            Ok(())
        })
        .await?;
        Ok(schemas)
    }

    async fn each_page(
        &self,
        path: &str,
        mut read: impl FnMut(&str) -> Result<(), AnyError>,
    ) -> Result<(), AnyError> {
        let mut next = String::new();
        loop {
            // The token is base64 in its URL form, so it needs no escaping.
            let text = self
                .text(&format!("{path}?limit={PAGE_SIZE}&continue={next}"))
                .await?;
            read(&text)?;
            next = serde_json::from_str::<Page>(&text)?
                .metadata
                .continue_
                .unwrap_or_default();
            if next.is_empty() {
                return Ok(());
            }
        }
    }
}

fn has_status(error: &AnyError, code: u16) -> bool {
    matches!(error.downcast_ref(), Some(kube::Error::Api(status)) if status.code == code)
}

/// The error and its causes, each said once.
fn describe(error: &(dyn std::error::Error + 'static)) -> String {
    if let Some(kube::Error::Api(status)) = error.downcast_ref() {
        return format!("it answered {}: {}", status.code, status.message.trim());
    }
    let mut text = error.to_string();
    for cause in std::iter::successors(error.source(), |cause| cause.source()) {
        let cause = cause.to_string();
        if !text.contains(&cause) {
            text = format!("{text}: {cause}");
        }
    }
    text
}

fn nearest_version(release: &str) -> KubernetesVersion {
    let minor = release
        .split('.')
        .nth(1)
        .and_then(|minor| minor.parse().ok());
    let version = minor.map_or(KubernetesVersion::DEFAULT, KubernetesVersion::v1);
    version.clamp(KubernetesVersion::OLDEST, KubernetesVersion::NEWEST)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_outside_the_table_gets_the_nearest() {
        assert_eq!(
            nearest_version("v1.33.4-gke.100"),
            KubernetesVersion::v1(33)
        );
        assert_eq!(nearest_version("v1.27.3+k3s1"), KubernetesVersion::OLDEST);
        assert_eq!(nearest_version("v1.99.0"), KubernetesVersion::NEWEST);
    }
}
