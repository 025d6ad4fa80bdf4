//! What goes to GitHub alone. A server on loopback stands for it.

use kubemodel_testbed::http::{Reply, Server};
use tempfile::TempDir;

use super::location::{Host, Location};
use super::{GitHubToken, Mirror, Settings, Store};

const BEARER: Option<&str> = Some("Bearer secret");

fn store(cache: &TempDir, mirror: Option<&Server>) -> Store {
    Store::new(Settings {
        github_token: Some(GitHubToken("secret".into())),
        mirror: mirror.map(|it| Mirror::new(&it.address).unwrap()),
        ..Settings::new(cache.path().into())
    })
}

fn on_github(server: &Server, path: &str) -> Location {
    Location::Web(
        format!("{}/{path}", server.address).parse().unwrap(),
        Host::GitHub,
    )
}

#[track_caller]
fn assert_sent(server: &Server, expected: &[Option<&str>]) {
    let sent = server.take_headers("authorization");
    assert_eq!(Vec::from_iter(sent.iter().map(Option::as_deref)), expected);
}

#[test]
fn the_token_goes_neither_across_a_redirect_nor_to_a_mirror() {
    let (cache, server) = (TempDir::new().unwrap(), Server::start());
    server.script("a", &[Reply::redirect("/b")]);
    server.serve("b", "content");
    let content = store(&cache, None).download("a", &on_github(&server, "a"));
    assert_eq!(content.unwrap(), b"content");
    assert_sent(&server, &[BEARER, None]);

    server.serve("o/r/v1/a", "content");
    let url = "https://raw.githubusercontent.com/o/r/v1/a"
        .parse()
        .unwrap();
    assert!(store(&cache, Some(&server)).get(&url).unwrap().is_some());
    assert_sent(&server, &[None]);
}

#[test]
fn a_token_that_is_refused_is_left_out_from_then_on() {
    for status in [401, 403, 404] {
        let (cache, server) = (TempDir::new().unwrap(), Server::start());
        server.script(
            "a",
            &[Reply::Status(status), Reply::Body(b"content".into())],
        );
        let store = store(&cache, None);
        for _ in 0..2 {
            assert!(store.download("a", &on_github(&server, "a")).is_ok());
        }
        assert_sent(&server, &[BEARER, None, None]);
    }
}

#[test]
fn a_missing_file_does_not_discredit_the_token() {
    let (cache, server) = (TempDir::new().unwrap(), Server::start());
    server.serve("b", "content");
    let store = store(&cache, None);
    assert!(
        store
            .download("a", &on_github(&server, "a"))
            .unwrap_err()
            .is_not_found()
    );
    assert!(store.download("b", &on_github(&server, "b")).is_ok());
    assert_sent(&server, &[BEARER, None, BEARER]);
}

#[test]
fn a_private_asset_comes_through_the_api() {
    let (cache, server) = (TempDir::new().unwrap(), Server::start());
    let release = r#"{"assets": [{"id": 6, "name": "a.yaml"}, {"id": 7, "name": "crds.yaml"}]}"#;
    server.serve("repos/o/r/releases/tags/chart%2Fv1", release);
    server.script(
        "repos/o/r/releases/assets/7",
        &[Reply::redirect("/storage")],
    );
    server.serve("storage", "content");
    let asset = |path: &str| {
        let url = format!("https://github.com/o/r/releases/{path}").parse();
        store(&cache, None)
            .private_asset(&server.address, &url.unwrap())
            .unwrap()
    };
    assert_eq!(asset("download/chart/v1/crds.yaml").unwrap(), b"content");
    assert_sent(&server, &[BEARER, BEARER, None]);
    assert_eq!(asset("download/chart/v1/other.yaml"), None);
    assert_eq!(asset("latest/download/crds.yaml"), None);
}
