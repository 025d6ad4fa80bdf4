//! Which cluster is meant and how to reach it, as kubectl decides that.

use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use base64::prelude::{BASE64_STANDARD, Engine};
use kube::Config;
use kube::config::{AuthInfo, Cluster, Kubeconfig};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;

use super::{AnyError, oidc};
use crate::net::{Proxies, variable};

/// The configuration of `context`, or else of the current context, or else of the pod that this runs in.
pub(super) fn configure(context: Option<&str>, timeout: Duration) -> Result<Config, AnyError> {
    let files = kubeconfig_files();
    let mut kubeconfig = Kubeconfig::default();
    for file in &files {
        kubeconfig = kubeconfig.merge(Kubeconfig::read_from(file)?)?;
    }
    let current = kubeconfig.current_context.as_deref();
    let mut config = match context.or(current).filter(|name| !name.is_empty()) {
        Some(name) => of_context(&kubeconfig, name)?,
        None if variable("KUBERNETES_SERVICE_HOST").is_some() => Config::incluster()
            .map_err(|error| format!("the pod's service account is not usable: {error}"))?,
        None if files.is_empty() => return Err("there is no kubeconfig: set KUBECONFIG".into()),
        None => return Err("the kubeconfig has no current context: pass --context".into()),
    };
    let proxies = Proxies::read(variable);
    if config.proxy_url.is_none() {
        config.proxy_url = (proxies.for_cluster(&config.cluster_url)?).map(|it| it.uri().clone());
    }
    if let Some(provider) = (config.auth_info.auth_provider.as_mut()).filter(|it| it.name == "oidc")
    {
        oidc::refresh_if_expired(&mut provider.config, &files, &proxies, timeout)
            .map_err(|error| format!("the OIDC token has expired, and was not renewed: {error}"))?;
    }
    config.connect_timeout = Some(timeout);
    config.read_timeout = Some(timeout);
    config.write_timeout = Some(timeout);
    // kube's own retries go on for minutes.
    config.default_retry = false;
    Ok(config)
}

/// The files that `KUBECONFIG` lists, or else the one in the home folder, if they exist.
fn kubeconfig_files() -> Vec<PathBuf> {
    let mut files = match env::var_os("KUBECONFIG").filter(|it| !it.is_empty()) {
        Some(list) => Vec::from_iter(env::split_paths(&list)),
        None => Vec::from_iter(env::home_dir().map(|home| home.join(".kube/config"))),
    };
    files.retain(|file| file.exists());
    files
}

/// kube's own loader would choose the proxy, and it fails on a `NO_PROXY` that kubectl accepts.
fn of_context(kubeconfig: &Kubeconfig, name: &str) -> Result<Config, AnyError> {
    let context = kubeconfig.contexts.iter().find(|it| it.name == name);
    let context = context.and_then(|it| it.context.as_ref());
    let context = context.ok_or_else(|| format!("the kubeconfig has no context {name:?}"))?;
    let cluster = (kubeconfig.clusters.iter()).find(|it| it.name == context.cluster);
    let cluster = cluster.and_then(|it| it.cluster.as_ref());
    let cluster =
        cluster.ok_or_else(|| format!("the kubeconfig has no cluster {:?}", context.cluster))?;
    let user = (kubeconfig.auth_infos.iter()).find(|it| Some(&it.name) == context.user.as_ref());
    of_cluster(
        cluster,
        user.and_then(|it| it.auth_info.clone()).unwrap_or_default(),
    )
}

fn of_cluster(cluster: &Cluster, mut user: AuthInfo) -> Result<Config, AnyError> {
    if let Some(exec) = user.exec.as_mut().filter(|it| it.provide_cluster_info) {
        exec.cluster = Some(cluster.try_into()?);
    }
    let server = cluster
        .server
        .as_ref()
        .ok_or("its cluster has no `server`")?;
    let mut config = Config::new(
        server
            .parse()
            .map_err(|_| "its `server` is not an address")?,
    );
    let proxy = cluster.proxy_url.as_ref().filter(|it| !it.is_empty());
    let proxy = proxy.map(|it| it.parse()).transpose();
    config.proxy_url = proxy.map_err(|_| "its `proxy-url` is not an address")?;
    config.root_cert = certificates(
        cluster.certificate_authority_data.as_ref(),
        cluster.certificate_authority.as_ref(),
    )?;
    config.accept_invalid_certs = cluster.insecure_skip_tls_verify.unwrap_or(false);
    config.tls_server_name.clone_from(&cluster.tls_server_name);
    config.auth_info = user;
    Ok(config)
}

/// The certificates that a kubeconfig gives as base64 `data`, or else in a `file`.
pub(super) fn certificates(
    data: Option<&String>,
    file: Option<&String>,
) -> Result<Option<Vec<Vec<u8>>>, AnyError> {
    let pem = match [data, file].map(|it| it.filter(|it| !it.is_empty())) {
        [Some(data), _] => BASE64_STANDARD
            .decode(String::from_iter(data.split_whitespace()))
            .map_err(|error| format!("the certificate authority's data is not base64: {error}"))?,
        [None, Some(file)] => {
            fs::read(file).map_err(|error| format!("cannot read {file}: {error}"))?
        }
        [None, None] => return Ok(None),
    };
    let certificates = CertificateDer::pem_slice_iter(&pem).map(|it| it.map(|der| der.to_vec()));
    Ok(Some(certificates.collect::<Result<_, _>>()?))
}
