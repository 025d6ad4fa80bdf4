//! Downloads that go wrong leave everything as it was, and say why.

use std::process::Stdio;
use std::{fs, thread};

use super::fixtures::{archive_path, crd, object, widget_archive};
use super::mirror::Reply;
use super::sandbox::{Sandbox, expect};

/// A project with a source, a lock, a cache and output, and the address of that source.
fn established() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    let url = sandbox.mirror.serve("gadget.yaml", crd("Gadget", 9));
    sandbox.write("gadget.yaml", object("Gadget", 1));
    sandbox.expect(&format!("add {url}"), 0, "Added gadget");
    sandbox.expect("generate", 0, "written");
    sandbox.mirror.take_requests();
    (sandbox, url)
}

/// Has a file and an archive both answer with `reply`, and counts the attempts at each.
#[track_caller]
fn fails_cleanly(reply: fn(Vec<u8>) -> Reply, timeout: &str, attempts: usize, cause: &str) {
    let (sandbox, _) = established();
    let before = sandbox.files();
    sandbox
        .mirror
        .script("gadget.yaml", &[reply(crd("Gadget", 5))]);
    sandbox
        .mirror
        .script(&archive_path("v9.0.0"), &[reply(widget_archive(5))]);
    for line in ["update", "add keda@v9.0.0"] {
        let said = expect(
            sandbox.command(line).env("KUBEMODEL_TIMEOUT", timeout),
            2,
            cause,
        );
        assert!(said.contains(&sandbox.mirror.address), "{said}");
        assert_eq!(said.contains("(tried 3 times)"), attempts == 3, "{said}");
        assert!(sandbox.mirror.take_requests().len() <= attempts);
        assert!(sandbox.files() == before);
    }
}

#[test]
fn a_404() {
    fails_cleanly(|_| Reply::Status(404), "60", 1, "answered 404 Not Found");
}

#[test]
fn a_500_every_time() {
    fails_cleanly(
        |_| Reply::Status(500),
        "60",
        3,
        "answered 500 Internal Server Error",
    );
}

#[test]
fn a_cut_connection() {
    fails_cleanly(Reply::Cut, "60", 3, "the connection was cut");
}

#[test]
fn a_stalled_server() {
    fails_cleanly(Reply::Stall, "0.2", 3, "timed out");
}

#[test]
fn a_file_over_the_size_limit() {
    fails_cleanly(|_| Reply::Huge, "60", 1, "larger than the limit");
}

#[test]
fn a_500_and_a_cut_and_then_success() {
    let (sandbox, _) = established();
    let archive = widget_archive(5);
    let replies = [
        Reply::Status(500),
        Reply::Cut(archive.clone()),
        Reply::Body(archive),
    ];
    sandbox.mirror.script(&archive_path("v9.0.0"), &replies);
    sandbox.expect("add keda@v9.0.0", 0, "Added keda v9.0.0 (0123456): 1 kind");
    assert_eq!(sandbox.mirror.take_requests().len(), 3);
}

#[test]
fn a_wrong_hash_against_the_lock() {
    let (sandbox, url) = established();
    sandbox.empty_cache();
    let before = sandbox.files();
    sandbox.mirror.serve("gadget.yaml", crd("Gadget", 5));
    sandbox.expect("generate", 2, &format!("{url} has the wrong hash"));
    assert!(sandbox.files() == before);
    sandbox.expect("update", 0, "Updated gadget sha256:");
    sandbox.expect("generate", 0, "written");
}

#[test]
fn a_wrong_hash_against_the_catalog() {
    let (sandbox, _) = established();
    let before = sandbox.files();
    let pin = &kubemodel_catalog::Package::named("nats")
        .unwrap()
        .repositories[0]
        .pin;
    for path in pin.files.keys() {
        sandbox.mirror.serve(
            &format!("{}/{}/{path}", pin.name, pin.commit),
            crd("Stream", 1),
        );
    }
    sandbox.expect("add nats", 2, "has the wrong hash");
    assert!(sandbox.files() == before);
}

#[test]
fn a_kill_in_mid_download() {
    let (sandbox, _) = established();
    let before = sandbox.files();
    let replies = [
        Reply::Stall(widget_archive(5)),
        Reply::Body(widget_archive(5)),
    ];
    sandbox.mirror.script(&archive_path("v9.0.0"), &replies);
    let mut child = sandbox.command("add keda@v9.0.0").spawn().unwrap();
    while sandbox.mirror.take_requests().is_empty() {
        assert!(child.try_wait().unwrap().is_none());
        thread::sleep(std::time::Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(sandbox.files() == before);
    sandbox.expect("add keda@v9.0.0", 0, "Added keda");
}

#[test]
fn a_damaged_entry_is_fetched_again() {
    let (sandbox, _) = established();
    let before = sandbox.files();
    for path in before
        .keys()
        .filter(|path| path.starts_with(sandbox.cache().join("v1/files")))
    {
        fs::write(path, crd("Gadget", 0)).unwrap();
    }
    sandbox.expect("generate --offline", 2, "is damaged there, and --offline");
    assert!(sandbox.mirror.take_requests().is_empty());
    sandbox.expect("generate", 0, "");
    assert!(sandbox.files() == before);
}

#[test]
fn processes_share_a_cache_and_a_project() {
    let sandbox = Sandbox::new();
    let kinds = ["A", "B", "C", "D"];
    let start = |line: String| {
        sandbox
            .command(&line)
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    let add = |kind| {
        format!(
            "add {}",
            sandbox.mirror.serve(&format!("{kind}.yaml"), crd(kind, 1))
        )
    };
    sandbox
        .mirror
        .serve(&archive_path("main"), widget_archive(1));
    let generate = |kind| format!("generate --no-project keda@main --out {kind}");
    let children: Vec<_> = kinds
        .iter()
        .flat_map(|kind| [start(add(*kind)), start(generate(*kind))])
        .collect();
    for mut child in children {
        assert!(child.wait().unwrap().success());
    }
    for kind in kinds {
        assert!(
            sandbox
                .read("kubemodel.toml")
                .contains(&format!("{kind} = {{"))
        );
    }
    sandbox.expect("generate --offline", 0, "written");
}

#[test]
fn the_proxy_variables_are_followed() {
    let (sandbox, url) = established();
    let proxy = super::mirror::Mirror::start();
    let mut command = sandbox.command("update");
    expect(command.env("HTTP_PROXY", &proxy.address), 2, &url);
    assert!(!proxy.take_requests().is_empty() && sandbox.mirror.take_requests().is_empty());
    expect(command.env("NO_PROXY", "127.0.0.1"), 0, "Kept gadget");
}
