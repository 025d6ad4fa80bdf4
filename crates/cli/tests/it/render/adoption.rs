//! What a first run on a large repository is like, and the ways to install the command for it.

use super::unpack;
use crate::folder::Folder;

#[test]
#[ignore = "needs kustomize"]
fn a_finding_under_ten_overlays_is_shown_once() {
    let folder = unpack(
        "=== base/kustomization.yaml\nresources: [web.yaml]\n=== base/web.yaml\nDEPLOYMENT\n  replica: 1\n",
    );
    for number in 0..10 {
        let overlay = format!("resources: [../base]\nnamespace: team-{number}\n");
        folder
            .0
            .write(&format!("team-{number}/kustomization.yaml"), overlay);
    }
    let out = folder.render("validate . --render").out;
    assert_eq!(out.matches("error[unknown-field]").count(), 1, "{out}");
    assert!(
        out.contains("base/web.yaml:15") && out.contains("10 invalid"),
        "{out}"
    );
}

#[test]
fn a_kind_without_a_schema_is_named_once() {
    let widget = |number| {
        format!("{{apiVersion: example.com/v1, kind: Widget, metadata: {{name: a{number}}}}}\n")
    };
    let stream = (0..30).map(widget).collect::<Vec<_>>().join("---\n");
    let out = Folder::with(&[("a.yaml", &stream)]).run("validate .").out;
    assert!(
        out.matches("hint").count() == 1
            && out.contains("29 more times")
            && out.contains("30 could not be checked"),
        "{out}"
    );
}

#[test]
#[ignore = "needs kustomize"]
fn the_manual_shows_what_is_printed() {
    let folder = Folder::with(&[]);
    folder.0.copy(&crate::repository("examples"), "examples");
    folder.0.write(".git/HEAD", "");
    let shown = crate::manual::commands()
        .into_iter()
        .filter(|it| it.renders() && it.arguments.contains("examples/"));
    let outputs = shown.map(|it| (folder.render(&it.arguments), it.output));
    let compared =
        outputs.map(|(outcome, shown)| crate::manual::assert_shows(&outcome.out, &shown));
    assert!(compared.count() >= 2);
}

#[cfg(unix)]
#[test]
#[ignore = "needs curl"]
fn the_hook_installs_a_release_once_and_checks_its_hash() {
    use std::process::Command;

    use kubemodel_testbed::http::Server;
    use sha2::{Digest, Sha256};

    use crate::project::sandbox::expect;

    let folder = Folder::with(&[("kubemodel", "#!/bin/sh\necho ran \"$@\"\n")]);
    folder
        .0
        .copy(&crate::repository("integrations"), "hook/integrations");
    let shell = |script: &str, code, words| {
        expect(
            Command::new("sh")
                .args(["-c", script])
                .current_dir(folder.path()),
            code,
            words,
        )
    };
    shell(
        "chmod +x kubemodel hook/integrations/* && tar -czf release.tar.gz kubemodel",
        0,
        "",
    );
    let archive = std::fs::read(folder.0.path("release.tar.gz")).unwrap();
    let system = if cfg!(target_os = "macos") {
        "apple-darwin"
    } else {
        "unknown-linux-musl"
    };
    let (server, name) = (
        Server::start(),
        format!("kubemodel-{}-{system}.tar.gz", std::env::consts::ARCH),
    );
    server.serve(&name, archive.clone());
    let hook = format!(
        "hook/integrations/pre-commit --release={} apps --render",
        server.address
    );

    server.serve("SHA256SUMS", format!("{}  {name}\n", "0".repeat(64)));
    shell(&hook, 1, "does not have the hash");
    let hash: String = Sha256::digest(&archive)
        .iter()
        .map(|it| format!("{it:02x}"))
        .collect();
    server.serve("SHA256SUMS", format!("{hash}  {name}\n"));
    shell(&hook, 0, "ran validate --quiet apps --render");
    server.take_requests();
    shell(&hook, 0, "ran validate --quiet apps --render");
    assert_eq!(server.take_requests(), [""; 0]);
}
