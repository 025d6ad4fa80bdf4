//! `kubemodel init`.

use super::fixtures::{crd, object};
use super::sandbox::Sandbox;

fn named(api_version: &str, kind: &str) -> String {
    format!("apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: a}}\n---\n")
}

#[test]
fn picks_the_packages_of_a_folder_and_downloads_nothing() {
    let sandbox = Sandbox::new();
    let objects = [
        named("v1", "ConfigMap"),
        named("keda.sh/v1alpha1", "ScaledObject"),
        named("keda.sh/v1alpha1", "ScaledJob"),
        named("keda.k8s.io/v9", "ScaledObject"),
        named("cilium.io/v2", "CiliumNetworkPolicy"),
        named("argoproj.io/v1alpha1", "Rollout"),
        named("kind.x-k8s.io/v1alpha4", "Cluster"),
        object("Widget", 1),
    ];
    sandbox.write("repo/apps/a.yaml", objects.concat());
    sandbox.write("repo/crds/widget.json", crd("Widget", 5));
    sandbox.write(
        "repo/apps/patch.yaml",
        named("cert-manager.io/v1", "Issuer"),
    );
    sandbox.write(
        "repo/apps/kustomization.yaml",
        "patches: [{path: patch.yaml}]",
    );

    let said = sandbox.expect("init repo", 0, "5 of 6 custom objects have a schema");
    for words in [
        "for 2 objects",
        "Added cilium (second-hand, from ",
        "keda.k8s.io/v9 ScaledObject: 1 object",
    ] {
        assert!(said.contains(words), "{said}");
    }
    let file = sandbox.read("repo/kubemodel.toml");
    let sources = "[sources]\ncilium = { package = \"cilium\" }\nkeda = { package = \"keda\" }\n\n";
    assert!(file.contains(sources) && !file.contains("output"), "{file}");
    assert!(
        sandbox
            .read("repo/kubemodel.lock")
            .contains("ciliumnode.yaml")
    );
    assert!(sandbox.mirror.take_requests().is_empty());

    sandbox.expect("init repo", 2, "exists already");
    assert_eq!(sandbox.read("repo/kubemodel.toml"), file);
    sandbox.expect("init repo/apps/a.yaml", 2, "is not a folder");
}

#[test]
fn the_project_checks_its_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("a.yaml", named("v1", "ConfigMap"));
    sandbox.expect("init", 0, "Created kubemodel.toml");
    sandbox.expect("validate --locked", 0, "1 valid");
}
