//! Remote bases and charts, from servers on loopback.

use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::{fs, thread};

use kubemodel_testbed::http::{Reply, Server};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::unpack;
use crate::folder::Folder;
use crate::project::sandbox::expect;

const CHART: &str = "\
=== Chart.yaml
{apiVersion: v2, name: shop, version: 1.0.0}
=== templates/a.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Values.name }}
";

fn packed_chart() -> Vec<u8> {
    let folder = unpack(CHART);
    expect(
        Command::new("helm")
            .args(["package", "."])
            .current_dir(folder.path()),
        0,
        "",
    );
    fs::read(folder.0.path("shop-1.0.0.tgz")).unwrap()
}

fn application(address: &str) -> Folder {
    unpack(&format!(
        "=== app.yaml\napiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {{name: shop}}\nspec:\n  \
         source:\n    repoURL: {address}\n    chart: shop\n    targetRevision: 1.0.0\n    helm:\n      \
         valuesObject: {{name: Shop_1}}\n"
    ))
}

/// Nothing is built until `--fetch-remote` is given, and after that the cache is enough.
fn assert_fetched_on_request(folder: &Folder, place: &str) {
    let run = |flags| {
        folder.render(&format!(
            "validate . --render --ignore-missing-schemas {flags}"
        ))
    };
    let before = run("");
    assert!(
        before.code == 0 && before.out.contains("not rendered"),
        "{}",
        before.out
    );
    for outcome in [run("--fetch-remote"), run("")] {
        assert_eq!(outcome.code, 1, "{}{}", outcome.out, outcome.err);
        assert!(
            outcome.out.contains("Shop_1") && outcome.out.contains(place),
            "{}",
            outcome.out
        );
    }
}

#[test]
#[ignore = "needs helm"]
fn a_chart_comes_from_its_repository() {
    let server = Server::start();
    let archive = server.serve("shop-1.0.0.tgz", packed_chart());
    let entry = json!({"apiVersion": "v2", "name": "shop", "version": "1.0.0", "urls": [archive]});
    server.serve(
        "index.yaml",
        json!({"apiVersion": "v1", "entries": {"shop": [entry]}}).to_string(),
    );
    assert_fetched_on_request(&application(&server.address), "app.yaml:10");
    assert_eq!(server.take_requests(), ["/index.yaml", "/shop-1.0.0.tgz"]);
}

#[test]
#[ignore = "needs helm"]
fn a_chart_comes_from_a_registry() {
    let server = Server::start();
    let digest = |bytes: &[u8]| {
        let hash = Sha256::digest(bytes);
        hash.iter().fold("sha256:".to_owned(), |text, byte| {
            format!("{text}{byte:02x}")
        })
    };
    let blob = |media_type: &str, bytes: &[u8]| {
        server.serve(&format!("v2/charts/shop/blobs/{}", digest(bytes)), bytes);
        json!({"mediaType": media_type, "digest": digest(bytes), "size": bytes.len()})
    };
    let config = br#"{"apiVersion": "v2", "name": "shop", "version": "1.0.0"}"#;
    let manifest = json!({
        "schemaVersion": 2,
        "config": blob("application/vnd.cncf.helm.config.v1+json", config),
        "layers": [blob("application/vnd.cncf.helm.chart.content.v1.tar+gzip", &packed_chart())],
    });
    let manifest = manifest.to_string().into_bytes();
    let name = digest(&manifest);
    let headers = format!(
        "content-type: application/vnd.oci.image.manifest.v1+json\r\ndocker-content-digest: {name}"
    );
    let reply = [Reply::WithHeader(200, headers, manifest)];
    for reference in ["1.0.0", &name] {
        server.script(&format!("v2/charts/shop/manifests/{reference}"), &reply);
    }
    let address = server.address.replace("http://", "") + "/charts";
    assert_fetched_on_request(&application(&address), "app.yaml:10");
}

#[cfg(unix)]
#[test]
#[ignore = "needs kustomize and git"]
fn a_base_comes_from_a_git_server() {
    let base = unpack(
        "=== deploy/kustomization.yaml\nresources: [a.yaml]\n\
         === deploy/a.yaml\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: Shop_1\n",
    );
    base.commit();
    base.git("tag v1.0.0");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, path) = (listener.local_addr().unwrap(), base.path());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let socket = || Stdio::from(std::os::fd::OwnedFd::from(stream.try_clone().unwrap()));
            let mut daemon = Command::new("git");
            daemon.args(["daemon", "--inetd", "--export-all"]);
            daemon.arg(format!("--interpolated-path={}", path.display()));
            daemon.stdin(socket()).stdout(socket()).status().unwrap();
        }
    });
    let folder = unpack(&format!(
        "=== kustomization.yaml\nresources: ['git://{address}/org/base//deploy?ref=v1.0.0']\n"
    ));
    assert_fetched_on_request(&folder, "deploy/a.yaml:4");
}

#[test]
fn a_project_cannot_turn_downloads_on() {
    let folder = Folder::with(&[(
        "kubemodel.toml",
        "format = 1\n[validate]\nfetch-remote = true\n",
    )]);
    let outcome = folder.run("validate .");
    assert!(
        outcome.code == 2 && outcome.err.contains("fetch-remote"),
        "{}",
        outcome.err
    );
}
