//! Where kube-apiserver, etcd and kubectl are kept.

use std::env;
use std::path::PathBuf;
use std::process::Command;

const DEFAULT_VERSION: &str = "1.34.3";

/// The releases before the default one, for the fixtures that show what differs.
const OLDER_VERSIONS: [&str; 3] = ["1.31.4", "1.32.3", "1.33.4"];

/// The releases that fixtures run against: `KUBEMODEL_SERVER_VERSION`, or else all that are pinned.
pub fn server_versions() -> Vec<String> {
    match env::var("KUBEMODEL_SERVER_VERSION") {
        Ok(version) => vec![version],
        Err(_) => [DEFAULT_VERSION]
            .into_iter()
            .chain(OLDER_VERSIONS)
            .map(str::to_owned)
            .collect(),
    }
}

/// The release that other tests run against: `KUBEMODEL_SERVER_VERSION`, or else the default one.
pub fn server_version() -> String {
    env::var("KUBEMODEL_SERVER_VERSION").unwrap_or_else(|_| DEFAULT_VERSION.to_owned())
}

/// Installs the programs of `version` from conda-forge with micromamba, unless they are there.
pub fn install_programs(version: &str) {
    if prefix(version).join("bin/kube-apiserver").exists() {
        return;
    }
    let status = Command::new("micromamba")
        .args([
            "create",
            "--yes",
            "--quiet",
            "--channel",
            "conda-forge",
            "--prefix",
        ])
        .arg(prefix(version))
        .args([
            format!("kubernetes-server={version}"),
            format!("kubernetes-client={version}"),
        ])
        .arg("etcd")
        .status()
        .expect("micromamba must be on PATH");
    assert!(
        status.success(),
        "micromamba could not install Kubernetes {version}"
    );
}

pub(crate) fn program(version: &str, name: &str) -> Command {
    Command::new(program_path(version, name))
}

/// Where the program `name` of this release is.
pub fn program_path(version: &str, name: &str) -> PathBuf {
    let path = prefix(version).join("bin").join(name);
    let advice = format!("run `cargo xtask install-server {version}`");
    assert!(path.exists(), "{} is missing: {advice}", path.display());
    path
}

fn prefix(version: &str) -> PathBuf {
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let cache = cache.or_else(|| Some(env::home_dir()?.join(".cache")));
    cache
        .expect("HOME must be set")
        .join("kube-apiserver")
        .join(version)
}
