//! Walking folders.

use super::{config_map, resources, statuses};
use crate::folder::Folder;

const PATCH: &str =
    "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}\nspec: {replicas: 2}\n";

#[test]
fn what_is_not_a_whole_manifest_is_passed_over_with_its_reason() {
    let files = [
        (
            ".github/workflows/ci.yml",
            "on: push\njobs: {}\n",
            "no apiVersion and no kind",
        ),
        (
            "app/kustomization.yaml",
            "patches: [{path: ../patches/size.yaml}]\n",
            "a kustomization",
        ),
        (
            "chart/Chart.yaml",
            "apiVersion: v2\nname: chart\n",
            "description",
        ),
        (
            "chart/templates/web/a.yaml",
            "kind: {{ .Values.kind }}\n",
            "template",
        ),
        ("chart/values.yaml", "kind: Deployment\n", "values"),
        (
            "cluster.yaml",
            "apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\n",
            "configuration",
        ),
        ("empty.yaml", "", "empty"),
        ("patches/size.yaml", PATCH, "a patch"),
        (
            "tsconfig.json",
            "{\n  // strict\n  \"a\": 1,\n  \"b\": 2\n}",
            "does not parse",
        ),
    ];
    let folder = Folder::with(&files.map(|(name, text, _)| (name, text)));
    let found = resources(&folder.run("validate . -o json"));
    assert_eq!(found.len(), files.len());
    let verbose = folder.run("validate . --verbose").out;
    for (resource, (name, _, reason)) in found.iter().zip(files) {
        assert_eq!(
            (resource["file"].as_str(), resource["status"].as_str()),
            (Some(name), Some("skipped"))
        );
        assert!(
            verbose
                .lines()
                .any(|line| line.contains(name) && line.contains(reason)),
            "{verbose}"
        );
        assert_ne!(
            resources(&folder.run(&format!("validate {name} -o json")))[0]["status"],
            "skipped",
            "{name}"
        );
    }
}

#[test]
fn what_may_be_a_mistaken_manifest_is_never_passed_over() {
    let folder = Folder::with(&[
        ("a.yaml", "kind: Pod\n"),
        ("b.yaml", "apiVersion: v1\n"),
        ("c.yaml", "a: [\n"),
        ("d.json", "{\"kind\": \"Pod\" \"a\": 1}"),
        (
            "e.yaml",
            &format!("{}---\ndata: {{}}\n", config_map("a", "k: v")),
        ),
    ]);
    let expected = [
        "a.yaml error",
        "b.yaml error",
        "c.yaml error",
        "d.json error",
        "e.yaml valid",
        "e.yaml error",
    ];
    assert_eq!(statuses(&folder.run("validate . -o json")), expected);
}

#[test]
fn a_namespace_takes_its_name_from_the_kustomization_above() {
    let namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: _}\n";
    let folder = Folder::with(&[
        ("base/kustomization.yaml", "resources: [namespace.yaml]\n"),
        ("base/namespace.yaml", namespace),
        ("kustomization.yaml", "namespace: shop\nresources: [base]\n"),
    ]);
    assert_eq!(folder.run("validate .").code, 0);
    assert_eq!(folder.run("validate base").code, 1);
}

#[test]
fn gitignore_and_exclude_narrow_folders_but_not_named_files() {
    let text = config_map("a", "k: v");
    let names = [
        ".git/a.yaml",
        "apps/a.YML",
        "apps/old/a.yaml",
        "build/a.yaml",
        "notes.md",
    ];
    let mut files = names.map(|name| (name, &*text)).to_vec();
    files.push((".gitignore", "build/\n"));
    let folder = Folder::with(&files);
    let found = |arguments| {
        statuses(&folder.run(&format!("validate -o json {arguments}")))
            .join(", ")
            .replace(" valid", "")
    };
    assert_eq!(found("."), "apps/a.YML, apps/old/a.yaml");
    assert_eq!(found(". --no-gitignore --exclude apps"), "build/a.yaml");
    for arguments in [
        "apps --exclude old",
        "apps --exclude apps/old/*",
        "./apps --exclude old/*.yaml",
    ] {
        assert_eq!(found(arguments), "apps/a.YML");
    }
    assert_eq!(found("build/a.yaml --exclude *.yaml"), "build/a.yaml");
    assert_eq!(found("build"), "build/a.yaml");
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_a_dead_one_stops_nothing() {
    let text = config_map("a", "k: v");
    let folder = Folder::with(&[("repo/z/a.yaml", &text), ("shared/b.yaml", &text)]);
    for (link, target) in [
        ("loop", "."),
        ("up", ".."),
        ("again", "z"),
        ("out", "../shared"),
        ("dead.yaml", "none"),
        ("dead", "none"),
    ] {
        std::os::unix::fs::symlink(target, folder.path().join("repo").join(link)).unwrap();
    }
    let expected = [
        "repo/dead.yaml error",
        "repo/out/b.yaml valid",
        "repo/z/a.yaml valid",
    ];
    assert_eq!(statuses(&folder.run("validate repo -o json")), expected);
}

#[test]
fn manifests_written_as_one_list_are_not_passed_over() {
    let folder = Folder::with(&[
        (
            "all.yaml",
            "- {apiVersion: v1, kind: Namespace, metadata: {name: a}}",
        ),
        (
            "owners.yaml",
            "- {apiVersion: v1, kind: Namespace, name: a}",
        ),
    ]);
    assert_eq!(
        statuses(&folder.run("validate . -o json")),
        ["all.yaml error", "owners.yaml skipped"]
    );
}

#[test]
fn large_files_among_many_small_ones_keep_their_order() {
    let stream = |file: usize, count: usize| -> String {
        let object =
            |n| config_map(&format!("f{file}-{n}"), &format!("k: {}", "x".repeat(2000))) + "---\n";
        (0..count).map(object).collect()
    };
    let counts = (0..200).map(|file| if file % 70 == 3 { 400 } else { 1 });
    let (folder, mut expected) = (Folder::with(&[]), Vec::new());
    for (file, count) in counts.enumerate() {
        folder
            .0
            .write(&format!("{file:03}.yaml"), stream(file, count));
        expected.extend((0..count).map(|n| format!("f{file}-{n}")));
    }
    for jobs in [1, 3] {
        let report = super::resources(&folder.run(&format!("validate . -o json -j {jobs}")));
        assert!(
            report
                .iter()
                .map(|resource| &resource["name"])
                .eq(&expected)
        );
    }
}
