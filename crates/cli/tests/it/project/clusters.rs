//! How `--cluster` finds and reaches its cluster. A server on loopback stands for that.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::json;

use super::fixtures::crd_value;
use super::hosts::socks_proxy;
use super::mirror::{Mirror, Reply};
use super::sandbox::{Sandbox, expect};

const EXPLAIN: &str = "explain Widget --cluster";

fn cluster() -> Mirror {
    let server = Mirror::start();
    server.serve("version", r#"{"gitVersion": "v1.34.0"}"#);
    server.serve("openapi/v3", r#"{"paths": {}}"#);
    let list = json!({"kind": "CustomResourceDefinitionList", "metadata": {}, "items": [crd_value("Widget", 5)]});
    let path = "apis/apiextensions.k8s.io/v1/customresourcedefinitions?limit=100&continue=";
    server.serve(path, list.to_string());
    server
}

fn kubeconfig(cluster: &str, user: &str) -> String {
    format!(
        "# mine\ncurrent-context: a\ncontexts: [{{name: a, context: {{cluster: a, user: a}}}}]\n\
         clusters: [{{name: a, cluster: {{{cluster}}}}}]\nusers: [{{name: a, user: {{{user}}}}}]\n"
    )
}

#[test]
fn loopback_takes_no_proxy_but_the_kubeconfig_s_own() {
    let (sandbox, server, proxy) = (Sandbox::new(), cluster(), Mirror::start());
    sandbox.write(
        "kubeconfig",
        kubeconfig(&format!("server: '{}'", server.address), ""),
    );
    let mut command = sandbox.command(EXPLAIN);
    command
        .env("HTTPS_PROXY", &proxy.address)
        .env("HTTP_PROXY", &proxy.address);
    expect(command.env("NO_PROXY", ",example.com,"), 0, "Widget");
    assert!(proxy.take_requests().is_empty());

    let elsewhere = proxy.address.replace("127.0.0.1", "localhost");
    let settings = format!(
        "server: '{elsewhere}', proxy-url: '{}'",
        socks_proxy(&server)
    );
    sandbox.write("kubeconfig", kubeconfig(&settings, ""));
    expect(command.env("NO_PROXY", "*"), 0, "Widget");
}

#[test]
fn a_missing_kubeconfig_is_skipped_and_a_pod_is_the_last_resort() {
    let (sandbox, server) = (Sandbox::new(), cluster());
    sandbox.expect(EXPLAIN, 2, "there is no kubeconfig");
    let mut command = sandbox.command(EXPLAIN);
    // With no port, this fails before it looks for the account of a pod that the tests run in.
    expect(
        command.env("KUBERNETES_SERVICE_HOST", "127.0.0.1"),
        2,
        "the pod's service account",
    );
    sandbox.write(
        "second",
        kubeconfig(&format!("server: '{}'", server.address), ""),
    );
    let files = std::env::join_paths(["kubeconfig", "second"]).unwrap();
    expect(command.env("KUBECONFIG", files), 0, "Widget");
}

#[test]
fn an_expired_oidc_token_is_renewed_and_saved() {
    let (sandbox, server, issuer) = (Sandbox::new(), cluster(), Mirror::start());
    let token = |expiry: u64| {
        let claims = BASE64_URL_SAFE_NO_PAD.encode(json!({"exp": expiry}).to_string());
        format!("e30.{claims}.c2ln")
    };
    let config = |id: &str, refresh: &str| {
        let user = format!(
            "auth-provider: {{name: oidc, config: {{client-id: me, idp-issuer-url: '{}', \
             id-token: {id}, refresh-token: \"{refresh}\"}}}}",
            issuer.address
        );
        kubeconfig(&format!("server: '{}'", server.address), &user)
    };
    let (old, new) = (token(1), token(99_999_999_999));
    sandbox.write("kubeconfig", config(&old, "mine"));
    let discovery = json!({"token_endpoint": format!("{}/token", issuer.address)});
    issuer.serve(".well-known/openid-configuration", discovery.to_string());
    issuer.script("token", &[Reply::Status(400)]);
    sandbox.expect(EXPLAIN, 2, "was not renewed: the issuer answered 400");

    let tokens = json!({"id_token": new, "refresh_token": "second"}).to_string();
    issuer.script("token", &[Reply::Status(401), Reply::Body(tokens.into())]);
    sandbox.expect(EXPLAIN, 0, "Widget");
    let form = issuer.take_bodies().pop().unwrap();
    assert_eq!(
        form,
        "grant_type=refresh_token&refresh_token=mine&client_id=me"
    );
    assert_eq!(
        server.take_headers("authorization")[0],
        Some(format!("Bearer {new}"))
    );
    assert_eq!(sandbox.read("kubeconfig"), config(&new, "second"));
    sandbox.expect(EXPLAIN, 0, "Widget");
    assert!(issuer.take_requests().is_empty());
}
