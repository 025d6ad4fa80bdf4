//! A project's life, from `add` to `remove`.

use serde_json::{Value, json};

use super::fixtures::{archive_path, crd, crd_value, object, widget_archive};
use super::sandbox::{Sandbox, expect};

#[test]
fn add_generate_check_and_remove() {
    let sandbox = Sandbox::new();
    sandbox.expect("generate", 2, "begin a project with `kubemodel add`");
    sandbox
        .mirror
        .serve(&archive_path("v9.0.0"), widget_archive(5));
    sandbox.write("crds/gadget.yaml", crd("Gadget", 5));
    sandbox.expect("add keda@v9.0.0 crds", 0, "Added crds: 1 kind");
    sandbox.mirror.take_requests();

    sandbox.expect("generate --check", 1, "out of date");
    sandbox.expect("generate", 0, "written");
    sandbox.expect("generate --check", 0, "up to date");
    sandbox.write("crds/gadget.yaml", crd("Gadget", 6));
    sandbox.expect("generate --check", 1, "stale: src/models");

    sandbox.write("a.yaml", object("Widget", 1));
    sandbox.expect("validate a.yaml", 0, "");
    sandbox.expect("validate a.yaml --no-project", 1, "no schema is known");
    sandbox.expect("remove keda", 0, "Removed keda");
    sandbox.expect("validate a.yaml", 1, "no schema is known");
    assert!(!sandbox.read("kubemodel.lock").contains("keda"));
    assert!(sandbox.mirror.take_requests().is_empty());
}

#[test]
fn a_source_written_by_hand_is_locked_on_first_use() {
    let sandbox = Sandbox::new();
    let url = sandbox.mirror.serve("a.yaml", crd("Widget", 5));
    let output = "[[output]]\nlang = \"rust\"\nout = \"m\"\n";
    sandbox.write(
        "kubemodel.toml",
        format!("format = 1\nsources.a.url = \"{url}\"\n{output}"),
    );
    sandbox.expect("generate --check", 1, "the lock file is out of date for a");
    sandbox.expect("validate . --locked", 2, "out of date for a, and --locked");
    sandbox.expect("add flux", 2, "did you mean `flux-cd`?");
    assert!(!sandbox.path("kubemodel.lock").exists() && sandbox.mirror.take_requests().is_empty());
    sandbox.expect("generate", 0, "written");
    sandbox.expect("generate --check --offline --locked", 0, "up to date");
    sandbox.expect(&format!("remove {url}"), 0, "Removed a");
}

#[test]
fn paths_are_from_the_project_file_wherever_the_command_runs() {
    let sandbox = Sandbox::new();
    sandbox.write("deploy/crds/a.yaml", crd("Widget", 5));
    sandbox.expect("add --bundled gke", 0, "Created kubemodel.toml");
    let below = |line, words| {
        expect(
            sandbox.command(line).current_dir(sandbox.path("deploy")),
            0,
            words,
        )
    };
    below("add ./crds/", "Added crds");
    assert!(
        sandbox
            .read("kubemodel.toml")
            .contains("crds = { path = \"deploy/crds\" }")
    );
    below("generate", "written");
    assert!(sandbox.path("src/models/mod.rs").exists());
}

#[test]
fn an_output_says_what_the_flags_say() {
    let sandbox = Sandbox::new();
    sandbox.write("a/widget.yaml", crd("Widget", 5));
    sandbox.write("a/gadget.yaml", crd("Gadget", 5));
    sandbox.write("b/widget.yaml", crd("Widget", 9));
    sandbox.write(
        "go/v1/a.go",
        "package v1\n// Widget is from Go.\ntype Widget struct {\nM M `json:\"metadata\"`\n}\n",
    );
    sandbox.expect("add a b", 0, "");
    let keys = "lang = \"rust\"\nsources = [\"a\"]\nkinds = [\"Widget\"]\ngroups = [\"example.com\"]\n\
        rename = { \"Widget.spec\" = \"Size\" }\nreuse = false\ngo-src = [\"go\"]";
    sandbox.replace("kubemodel.toml", "lang = \"rust\"", keys);
    sandbox.expect("generate", 0, "written");
    let flags = "generate a --out src/models --check --kind Widget --group example.com \
        --rename Widget.spec=Size --no-reuse --edition 2";
    sandbox.expect(flags, 1, "out of date");
    sandbox.expect(&format!("{flags} --go-src go"), 0, "up to date");
    sandbox.expect("add b --as a", 2, "remove that first");
    sandbox.expect("remove a", 2, "remove it there first");
}

#[test]
fn a_project_beside_a_package_json_writes_typescript_and_may_write_more() {
    let sandbox = Sandbox::new();
    sandbox.write("package.json", "{}");
    sandbox.write("widget.yaml", crd("Widget", 5));
    // The source holds the outputs, which must not be read back.
    sandbox.expect("add .", 0, "");
    let more = "\"models\"\nname = \"@example/models\"\n[[output]]\nlang = \"json-schema\"\nout = \"schemas\"";
    sandbox.replace("kubemodel.toml", "\"models\"", more);
    sandbox.expect("generate --lang typescript", 0, "written");
    assert!(
        sandbox
            .read("models/package.json")
            .contains("@example/models")
    );
    sandbox.expect("generate --check", 1, "schemas: out of date");
    sandbox.expect("generate", 0, "models: up to date");
    sandbox.expect("generate --check", 0, "schemas: up to date");
    sandbox.expect("generate --lang rust", 2, "has no [[output]] with lang");
}

#[test]
fn validate_answers_for_the_projects_release() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "kubemodel.toml",
        "format = 1\nkubernetes-version = \"1.31\"\n",
    );
    let class =
        "apiVersion: resource.k8s.io/v1\nkind: DeviceClass\nmetadata: {name: a}\nspec: {}\n";
    sandbox.write("a.yaml", class);
    sandbox.expect("validate a.yaml", 1, "not 1.31");
    sandbox.expect("validate a.yaml --kubernetes-version 1.34", 0, "");
}

#[test]
fn an_unknown_kind_names_its_package_and_downloads_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.yaml",
        "apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: a}\n",
    );
    sandbox.expect("validate a.yaml", 1, "the package argo-cd has this kind");
    sandbox.expect(
        "generate argo-rollouts --kind Experiment --out m",
        0,
        "written",
    );
    assert!(sandbox.mirror.take_requests().is_empty() && !sandbox.cache().exists());
    sandbox.expect("validate a.yaml --fetch", 2, "/argoproj/argo-cd/");
    sandbox.expect("add argo-rollouts", 2, "/argoproj/argo-rollouts/");
}

#[test]
fn what_cannot_be_added_says_why() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.yaml", "a: 1");
    let page = sandbox.mirror.serve("page", "a: 1");
    sandbox.expect("add cert-manger", 2, "did you mean `cert-manager`?");
    sandbox.expect("add absent.yaml", 2, "absent.yaml");
    sandbox.expect("add notes.yaml", 2, "notes.yaml: holds no");
    sandbox.expect(&format!("add {page}"), 2, "holds no CRD");
    sandbox.expect("add -", 2, "standard input");
    sandbox.expect("remove a", 2, "there is no kubemodel.toml");
    assert!(!sandbox.path("kubemodel.toml").exists());
}

#[test]
fn the_names_in_a_crd_cannot_lead_out_of_the_output_folder() {
    let sandbox = Sandbox::new();
    let mut crd = crd_value("../../Widget", 5);
    crd["spec"]["group"] = "../../..".into();
    crd["spec"]["versions"][0]["name"] = "/v1".into();
    sandbox.write("a.yaml", crd.to_string());
    for language in ["rust", "typescript", "json-schema"] {
        let line = format!("generate a.yaml --lang {language} --out a/b/c");
        let status = sandbox.command(&line).output().unwrap().status;
        assert!(matches!(status.code(), Some(0 | 2)), "{status}");
    }
    let is_ours = |path: &std::path::PathBuf| {
        path.starts_with(sandbox.path("a/b/c")) || path.ends_with("a.yaml")
    };
    assert!(sandbox.files().keys().all(is_ours));
}

#[test]
fn packages_searches_names_and_kinds() {
    let sandbox = Sandbox::new();
    let found = sandbox.expect("packages scaledobject", 0, "keda.sh/v1alpha1 ScaledObject");
    assert!(!found.contains("ScaledJob"), "{found}");
    sandbox.expect("packages certmanager", 0, "\ncert-manager ");
    sandbox.expect("packages keda", 0, "from: kedacore/keda v");
    sandbox.expect("packages cert-manger", 1, "Did you mean `cert-manager`?");
    let all: Value =
        serde_json::from_str(&sandbox.expect("packages --output json", 0, "")).unwrap();
    let all = all["packages"].as_array().unwrap();
    let argo = all.iter().find(|it| it["name"] == "argo-cd").unwrap();
    assert_eq!(argo["kinds"][0]["kind"], "AppProject");
    assert!(all.len() >= 120);
}

#[test]
fn a_cluster_that_cannot_be_read_says_why() {
    let sandbox = Sandbox::new();
    sandbox.expect("generate --cluster --out m", 2, "kubeconfig");
    let address = &sandbox.mirror.address;
    let config = json!({
        "current-context": "a",
        "contexts": [{"name": "a", "context": {"cluster": "a", "user": "a"}}],
        "clusters": [{"name": "a", "cluster": {"server": address}}],
        "users": [{"name": "a", "user": {}}],
    });
    sandbox.write("kubeconfig", config.to_string());
    sandbox.expect(
        "generate --cluster --out m --offline",
        2,
        "--offline forbids",
    );
    assert!(sandbox.mirror.take_requests().is_empty());
    sandbox.expect(
        "generate --cluster --out m",
        2,
        &format!("{address}/: it answered 404"),
    );
}
