//! `kubemodel lsp`.

mod client;
mod typing;

use std::process::Command;

use serde_json::{Value, json};

use self::client::Client;
use crate::folder::Folder;
use crate::project::sandbox::expect;
use crate::render::{DEPLOYMENT, unpack, unpack_fixture};
use crate::repository;

fn labels(completions: &Value) -> Vec<&str> {
    completions
        .as_array()
        .into_iter()
        .flatten()
        .map(|it| it["label"].as_str().unwrap())
        .collect()
}

#[test]
#[ignore = "needs Neovim"]
fn neovim_is_driven_through_every_feature() {
    let folder = unpack_fixture("editor.txt");
    let mut editor = Command::new("nvim");
    editor
        .args(["--clean", "--headless", "-n", "-l"])
        .arg(repository("crates/cli/tests/neovim.lua"));
    editor
        .current_dir(folder.path())
        .env("KUBEMODEL_BIN", env!("CARGO_BIN_EXE_kubemodel"));
    expect(
        editor.env("KUBEMODEL_CACHE", folder.0.cache()),
        0,
        "every feature works",
    );
}

#[test]
fn positions_count_utf16_under_crlf_and_a_byte_order_mark() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, false);
    let line = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: 😀é, b: 1}}";
    let column = line.split(": 1").next().unwrap().encode_utf16().count() + 2;
    client.set(
        "a.yaml",
        &format!(
            "\u{feff}{line}\r\n---\r\n{}\r\n",
            line.replace("name: a", "name: b")
        ),
    );
    client.expect(
        "a.yaml",
        &[
            &format!("0:{} type-invalid", column + 1),
            &format!("2:{column} type-invalid"),
        ],
    );
}

#[test]
fn a_broken_document_leaves_the_others_working() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, false);
    let text = format!(
        "apiVersion: v1\nkind: Pod\nspec: {{containers: [{{imagePullPolicy: ‸\n---\n{DEPLOYMENT}  replica: 1\n"
    );
    assert_eq!(
        labels(&client.ask_at("completion", "a.yaml", &text)),
        ["Always", "IfNotPresent", "Never"]
    );
    let hover = client.ask_at(
        "hover",
        "a.yaml",
        &text.replace('‸', "").replace("imagePull", "image‸Pull"),
    );
    assert!(
        hover["contents"]["value"]
            .as_str()
            .unwrap()
            .contains("Pod.spec.containers.imagePullPolicy")
    );
    client.expect("a.yaml", &["2:20 syntax", "18:2 unknown-field"]);
}

#[test]
fn an_inline_patch_is_completed_as_its_target() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, false);
    let text =
        "patches:\n  - target: {kind: Service}\n    patch: |\n      spec:\n        type: ‸\n";
    assert!(labels(&client.ask_at("completion", "kustomization.yaml", text)).contains(&"NodePort"));
}

#[test]
fn other_yaml_and_templates_get_nothing() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, false);
    for (file, text) in [
        ("values.yaml", "replicas: 1\n‸\n"),
        (
            "chart/templates/a.yaml",
            "apiVersion: v1\nkind: Pod\n{{- if .Values.a }}\nspec:\n  ‸\n{{- end }}\n",
        ),
    ] {
        assert_eq!(labels(&client.ask_at("completion", file, text)), [""; 0]);
        client.expect(file, &[]);
    }
}

#[test]
fn no_message_ends_the_server() {
    let folder = Folder::with(&[]);
    let mut client = Client::start(&folder, false);
    for body in ["{", "[]", "{\"id\": true}"] {
        client.send_raw(body);
    }
    client.notify("$/cancelRequest", json!({"id": 1}));
    client.notify("textDocument/didOpen", json!({"textDocument": 7}));
    assert_eq!(
        client
            .request("textDocument/hover", json!([]))
            .unwrap_err()
            .code,
        -32602
    );
    assert_eq!(
        client.request("no/such", json!({})).unwrap_err().code,
        -32601
    );
    assert_eq!(
        client.ask("hover", "never-opened.yaml", "\n\n"),
        Value::Null
    );
    assert!(client.request("shutdown", Value::Null).is_ok());
}

#[test]
fn a_saved_project_updates_the_open_files() {
    let folder = Folder::with(&[("kubemodel.toml", "format = 1\n")]);
    let mut client = Client::start(&folder, false);
    client.set("a.yaml", &format!("{DEPLOYMENT}      hostPID: true\n"));
    client.expect("a.yaml", &[]);
    folder.0.write(
        "kubemodel.toml",
        "format = 1\n[validate]\npod-security = 'baseline'\n",
    );
    client.save("kubemodel.toml");
    client.expect("a.yaml", &["14:15 pods-refused"]);
    folder.0.write("kubemodel.toml", "format = ");
    client.save("kubemodel.toml");
    client.expect("kubemodel.toml", &["0:0 -"]);
}

#[test]
fn an_untrusted_workspace_downloads_and_writes_nothing() {
    let server = kubemodel_testbed::http::Server::start();
    let address = server.serve(
        "crd.yaml",
        std::fs::read(repository("examples/crds/backup.yaml")).unwrap(),
    );
    let folder = Folder::with(&[]);
    folder.run(&format!("add {address}"));
    std::fs::remove_file(folder.0.path("kubemodel.lock")).unwrap();
    folder.0.empty_cache();
    server.take_requests();
    let mut client = Client::start(&folder, false);
    client.expect("kubemodel.toml", &["0:0 -"]);
    assert!(server.take_requests().is_empty() && !folder.0.path("kubemodel.lock").exists());
    Client::start(&folder, true).ask("hover", "a.yaml", "");
    assert_eq!(server.take_requests(), ["/crd.yaml"]);
}

#[test]
#[ignore = "needs kustomize"]
fn saving_renders_only_in_a_trusted_workspace() {
    let overlay = "resources: [web.yaml]\nreplicas: [{name: web, count: -1}]\n";
    let folder = unpack(&format!(
        "=== kubemodel.toml\nformat = 1\n[validate]\nrender = true\n=== kustomization.yaml\n{overlay}=== web.yaml\nDEPLOYMENT\n"
    ));
    let mut clients = [false, true].map(|is_trusted| Client::start(&folder, is_trusted));
    for client in &mut clients {
        client.set("kustomization.yaml", overlay);
        client.save("kustomization.yaml");
    }
    clients[1].expect("kustomization.yaml", &["1:30 invalid"]);
    clients[0].expect("kustomization.yaml", &[]);
}

#[test]
#[ignore = "needs the corpus"]
fn a_quick_fix_adds_a_package_from_the_corpus() {
    let folder = Folder::with(&[]);
    let mirror = kubemodel_testbed::corpus()
        .join("upstream")
        .canonicalize()
        .unwrap();
    let mut client = Client::start_with_mirror(&folder, mirror.as_os_str());
    let text = "apiVersion: keda.sh/v1alpha1\nkind: ‸ScaledObject\nmetadata: {name: a}\n";
    let actions = client.ask_at("codeAction", "a.yaml", text);
    assert_eq!(
        actions[0]["title"],
        "Download the package keda, and add it to kubemodel.toml"
    );
    client
        .request("workspace/executeCommand", actions[0]["command"].clone())
        .unwrap();
    client.expect("a.yaml", &["0:0 required"]);
}
