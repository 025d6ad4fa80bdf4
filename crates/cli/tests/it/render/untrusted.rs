//! A pull request may hold anything, and must not reach past its checkout.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::{env, fs};

use super::{findings, unpack};
use crate::folder::{Folder, Outcome};

const PASSWORD: &str = "correct-horse";

/// Runs with a shell script in the place of kustomize.
pub fn with_kustomize(folder: &Folder, script: &str, line: &str) -> Outcome {
    let bin = folder.0.cache().with_file_name("bin");
    fs::create_dir_all(&bin).unwrap();
    fs::write(bin.join("kustomize"), format!("#!/bin/sh\n{script}\n")).unwrap();
    fs::set_permissions(bin.join("kustomize"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", bin.display(), env::var("PATH").unwrap());
    Outcome::of(folder.command(line).env("PATH", path))
}

#[test]
fn no_path_or_link_leads_out_of_the_checkout() {
    for setting in [
        "resources: [../outside/a.yaml]",
        "resources: [link/a.yaml]",
        "components: [../outside]",
        "patches: [{path: ../outside/a.yaml}]",
        "configMapGenerator: [{name: a, files: [key=link/a.yaml]}]",
        "secretGenerator: [{name: a, envs: [OUTSIDE/a.yaml]}]",
        "configMapGenerator: [{name: a, files: [.git/config]}]",
        "openapi: {path: ../outside/a.yaml}",
    ] {
        let folder = Folder::with(&[("outside/a.yaml", PASSWORD), ("repo/.git/config", PASSWORD)]);
        let outside = folder.0.path("outside");
        let setting = setting.replace("OUTSIDE", outside.to_str().unwrap());
        folder.0.write("repo/kustomization.yaml", &setting);
        symlink(outside, folder.0.path("repo/link")).unwrap();
        let outcome = with_kustomize(&folder, "exit 9", "validate repo --render -o json");
        let expected = "repo/kustomization.yaml:1 outside-checkout";
        assert!(
            findings(&outcome).contains(expected),
            "{setting}: {}",
            outcome.out
        );
        assert!(
            outcome.code == 1 && !outcome.out.contains(PASSWORD),
            "{setting}"
        );
    }
}

#[test]
fn a_plugin_is_not_run() {
    let folder = unpack(
        "=== kustomization.yaml\ngenerators: [plugin.yaml]\n=== plugin.yaml\n\
         apiVersion: example.com/v1\nkind: Maker\nmetadata:\n  name: a\n  annotations:\n    \
         config.kubernetes.io/function: 'exec: {path: ./run}'\n",
    );
    let outcome = with_kustomize(&folder, "exit 9", "validate . --render");
    assert!(
        outcome.code == 0 && !outcome.out.contains('✓'),
        "{}",
        outcome.out
    );
    assert!(outcome.out.contains("not rendered") && outcome.out.contains("plugin"));
    let strict = with_kustomize(&folder, "exit 9", "validate . --render --deny-warnings");
    assert_eq!(strict.code, 1);
}

#[test]
fn a_build_that_does_not_end_is_stopped() {
    let folder =
        unpack("=== kustomization.yaml\nresources: [web.yaml]\n=== web.yaml\nDEPLOYMENT\n");
    let outcome = with_kustomize(
        &folder,
        "exec sleep 600",
        "validate . --render --render-timeout 1",
    );
    assert!(
        outcome.code == 1 && outcome.out.contains("did not end within 1 s"),
        "{}",
        outcome.out
    );
}

#[test]
#[ignore = "needs kustomize and helm"]
fn secrets_stay_out_of_reports_and_the_checkout_stays_as_it_is() {
    let folder = unpack(&format!(
        "=== good/kustomization.yaml\nsecretGenerator: [{{name: a, literals: [key={PASSWORD}]}}]\n\
         === bad/kustomization.yaml\nsecretGenerator: [{{name: a, literals: [{PASSWORD}]}}]\n\
         === chart/Chart.yaml\n{{apiVersion: v2, name: shop, version: 1.0.0}}\n\
         === chart/values.yaml\npassword: {PASSWORD}\n\
         === chart/templates/a.yaml\napiVersion: v1\nkind: Secret\nmetadata: {{name: a}}\n\
         data:\n  key: {{{{ .Values.password }}}}\n"
    ));
    let before = folder.0.files();
    for line in [
        "validate . --render",
        "validate . --render -o json",
        "validate . --render -o sarif",
        "render .",
    ] {
        let outcome = folder.render(line);
        let said = outcome.out + &outcome.err;
        assert_eq!(outcome.code, 1, "{said}");
        assert!(
            !said.contains(PASSWORD) && !said.contains("Y29ycmVjdC1ob3JzZQ"),
            "{said}"
        );
    }
    assert_eq!(folder.0.files(), before);
}
