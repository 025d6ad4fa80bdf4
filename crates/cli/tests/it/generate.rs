//! `kubemodel generate`.

use std::fs;
use std::path::Path;

use serde_json::json;
use snapbox::cmd::{Command, cargo_bin};

use crate::project::fixtures;
use crate::project::sandbox::Sandbox;

const BACKUP: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../examples/crds/backup.yaml"
);

fn generate(folder: &Path, arguments: &[&str]) -> Command {
    let command = Command::new(cargo_bin!("kubemodel")).current_dir(folder);
    command
        .args(["generate", "--lang", "rust", "--out", "out"])
        .args(arguments)
}

#[test]
fn writes_checks_and_narrows() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, out) = (folder.path(), folder.path().join("out"));
    generate(folder, &[BACKUP, "--check"]).assert().code(1);
    assert!(!out.exists());

    generate(folder, &[BACKUP, "gke"]).assert().success();
    generate(folder, &[BACKUP, "gke", "--check"])
        .assert()
        .success();
    assert!(out.join("autoscaling_gke_io/v1beta1/mod.rs").exists());
    let before = fs::read(out.join("example_com/v1/backup.rs")).unwrap();

    fs::write(out.join("mine.rs"), "").unwrap();
    generate(folder, &[BACKUP, "gke", "--kind", "Backup"])
        .assert()
        .success();
    assert!(out.join("mine.rs").exists() && !out.join("autoscaling_gke_io").exists());
    assert_eq!(
        fs::read(out.join("example_com/v1/backup.rs")).unwrap(),
        before
    );
}

#[test]
fn reads_standard_input() {
    let folder = tempfile::tempdir().unwrap();
    let command = generate(folder.path(), &["-"]).stdin(fs::read(BACKUP).unwrap());
    command
        .assert()
        .success()
        .stdout_eq("out: 5 files written\n");
}

#[test]
fn bad_input_is_named_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let broken = fs::read_to_string(BACKUP)
        .unwrap()
        .replace("type: integer\n", "type: whole\n");
    fs::write(folder.path().join("broken.yaml"), broken).unwrap();
    for (arguments, message) in [
        (&["broken.yaml"][..], "error: broken.yaml:[..]whole[..]\n"),
        (&["absent.yaml"], "error: [..]absent.yaml[..]\n"),
        (
            &[BACKUP, "--kind", "Bakup"],
            "error: [..]did you mean \"Backup\"?\n",
        ),
        (
            &[BACKUP, "--rename", "Backup.spec=Backup"],
            "error: [..]Backup has that name\n",
        ),
    ] {
        generate(folder.path(), arguments)
            .assert()
            .code(2)
            .stderr_eq(message);
    }
    assert!(!folder.path().join("out").exists());
}

#[test]
fn a_package_has_upstreams_names_at_any_version_with_no_flag() {
    let mut crd = fixtures::crd_value("ScaledObject", 5);
    crd["metadata"]["name"] = "scaledobjects.keda.sh".into();
    crd["spec"]["group"] = "keda.sh".into();
    let version = &mut crd["spec"]["versions"][0];
    version["name"] = "v1alpha1".into();
    let fields = &mut version["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"];
    fields["triggers"] = json!({"type": "array", "items": {"type": "object"}});
    fields["future"] = json!({"type": "string", "enum": ["soon"]});
    let crd = crd.to_string();
    let archive = fixtures::archive(Some(fixtures::COMMIT), &[("a.yaml", crd.as_bytes())]);
    let sandbox = Sandbox::new();
    sandbox
        .mirror
        .serve(&fixtures::archive_path("v99"), archive);

    sandbox.expect("generate keda@v99 --out named", 0, "");
    let beside_kinds = sandbox.read("named/keda_sh/v1alpha1/mod.rs");
    assert!(beside_kinds.contains("pub struct ScaleTriggers {"));
    let nested = sandbox.read("named/keda_sh/v1alpha1/scaled_object.rs");
    assert!(nested.contains("::ScaleTriggers as ScaledObjectTrigger;"));
    assert!(nested.contains("pub enum ScaledObjectFuture {"));
    sandbox.expect("generate --package keda@v99 --out named", 0, "up to date");
    sandbox.expect("add keda@v99", 0, "");
    sandbox.expect("generate --out named", 0, "up to date");
    sandbox.write(
        "kubemodel.toml",
        "format = 1\n[sources]\nscaling = { package = \"keda\", ref = \"v99\" }\n\
         [[output]]\nlang = \"rust\"\nout = \"named\"\n",
    );
    sandbox.expect("generate", 0, "up to date");
}

#[test]
fn typescript_says_what_to_install_until_it_is_installed() {
    let folder = tempfile::tempdir().unwrap();
    let typescript = |out: &str| {
        let command = Command::new(cargo_bin!("kubemodel")).current_dir(folder.path());
        let command = command.args(["generate", BACKUP, "--lang", "typescript", "--out", out]);
        command.assert().success()
    };
    typescript("my models").stdout_eq(
        "my models: [..] files written\n\
         To use it, install it with its runtime:\n  \
         npm install kubemodel @kubemodel/kubernetes './my models'\n\
         These packages are not on a public registry yet[..]\n",
    );
    typescript("my models").stdout_eq("my models: up to date\n");
    for package in ["kubemodel", "@kubemodel/kubernetes", "models"] {
        fs::create_dir_all(folder.path().join("node_modules").join(package)).unwrap();
    }
    typescript("again").stdout_eq("again: [..] files written\n");
}

#[test]
fn versions_and_rust_options_are_chosen_by_flags() {
    let listeners = include_str!("../../../kubemodel/tests/listeners.yaml");
    let folder = crate::folder::Folder::with(&[("a.yaml", listeners)]);
    let generate = |flags: &str| folder.run(&format!("generate a.yaml --out out {flags}"));
    let has = |version: &str| {
        folder
            .path()
            .join("out/net_example_com")
            .join(version)
            .exists()
    };
    for (choice, wanted) in [
        ("served", [false, true, true]),
        ("preferred", [false, false, true]),
        ("v1alpha1", [true, false, false]),
    ] {
        assert_eq!(generate(&format!("--api-version {choice}")).code, 0);
        assert_eq!(["v1alpha1", "v1beta1", "v1"].map(has), wanted, "{choice}");
    }
    for (flags, words) in [
        ("--api-version v2", "no version \"v2\""),
        ("--edition 3", "choose 1 or 2"),
        ("--derive Eq)]", "not the path of a trait"),
        (
            "--type Listener.spec.timout=u8",
            "did you mean \"Listener.spec.timeout\"",
        ),
        (
            "--type Listener.spec.timeout=u8;",
            "not the path of a Rust type",
        ),
        ("--partial --lang typescript", "are for Rust"),
    ] {
        let outcome = generate(flags);
        assert!(
            outcome.code == 2 && outcome.err.contains(words),
            "{flags}: {}",
            outcome.err
        );
    }
}
