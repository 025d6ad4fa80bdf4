//! `--old`.

use super::{config_map, issues};
use crate::folder::{Folder, Outcome};

fn claim(class: &str) -> String {
    format!(
        "apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {{name: data}}\nspec:\n  storageClassName: {class}\n  \
         accessModes: [ReadWriteOnce]\n  resources: {{requests: {{storage: 1Gi}}}}\n"
    )
}

fn update(old: &str, new: &str) -> Outcome {
    Folder::with(&[("old/a.yaml", old), ("new/a.yaml", new)]).run("validate new --old old")
}

#[test]
fn an_update_is_paired_with_the_old_object_of_the_same_name() {
    let frozen = |name, value| config_map(name, &format!("k: {value}\nimmutable: true"));
    let from_cluster = frozen("a", "old").replace("name: a", "name: a\n  namespace: default");
    let folder = Folder::with(&[
        ("one.yaml", &from_cluster),
        ("old/dev.yaml", &frozen("a", "dev")),
        ("old/prod.yaml", &frozen("a", "prod")),
        ("new/dev.yaml", &frozen("a", "dev")),
        ("new/prod.yaml", &frozen("a", "changed")),
        ("new/test.yaml", &frozen("a", "test")),
    ]);
    assert_eq!(
        folder
            .pipe(&frozen("a", "new"), "validate - --old one.yaml")
            .code,
        1
    );
    assert_eq!(
        folder
            .pipe(&frozen("a", "old"), "validate - --old one.yaml")
            .code,
        0
    );
    assert_eq!(
        folder
            .pipe(&frozen("b", "new"), "validate - --old one.yaml")
            .code,
        0
    );
    let by_file = issues(&folder.run("validate new --old old -o json"));
    assert_eq!(
        by_file.iter().map(|issue| &issue[2..7]).collect::<Vec<_>>(),
        ["error", "warni"]
    );
}

#[test]
fn only_what_the_update_breaks_names_the_old_file() {
    let outcome = update(
        &claim("slow"),
        &claim("fast").replace("{name: data}", "{name: data, labels: {a: b c}}"),
    );
    assert_eq!(outcome.out.matches("error[").count(), 2, "{}", outcome.out);
    assert_eq!(outcome.out.matches("the old object: old").count(), 1);
}

#[test]
fn namesakes_that_kustomizations_keep_apart_are_not_paired() {
    let kustomization = |namespace| format!("namespace: {namespace}\nresources: [claim.yaml]");
    let check = |namespace, more: &[(&str, &str)]| {
        let files = [
            ("old/shop/kustomization.yaml", &*kustomization("shop")),
            ("old/shop/claim.yaml", &claim("slow")),
            ("new/moved/kustomization.yaml", &kustomization(namespace)),
            ("new/moved/claim.yaml", &claim("fast")),
        ];
        Folder::with(&[&files, more].concat())
            .run("validate new --old old --deny-warnings")
            .code
    };
    let namesake = [("old/other.yaml", &*claim("slow"))];
    assert_eq!([check("blog", &[]), check("blog", &namesake)], [0, 0]);
    assert_eq!([check("shop", &[]), check("shop", &namesake)], [1, 1]);
}

#[test]
fn a_change_may_mend_what_no_server_took() {
    let fixed = update("a: [\nkind: x", &claim("fast"));
    assert_eq!(fixed.code, 0);
    assert!(
        fixed.err.contains("a.yaml:1:") && fixed.err.contains("checked as new"),
        "{}",
        fixed.err
    );

    let refused = claim("slow").replace("ReadWriteOnce", "ReadWriteOnly");
    assert_eq!(update(&refused, &claim("fast")).code, 0);
    for stored in [
        refused.replace("{name: data}", "{name: data, uid: a}"),
        claim("slow").replace("1Gi", "'${SIZE}'"),
        claim("slow") + "unknown: 1\n",
    ] {
        assert_eq!(update(&stored, &claim("fast")).code, 1, "{stored}");
    }
}

#[test]
fn an_object_that_its_tool_creates_anew_is_no_update() {
    for (mark, code) in [
        ("labels: {kustomize.toolkit.fluxcd.io/force: enabled}", 0),
        (
            "annotations: {kustomize.toolkit.fluxcd.io/force: Enabled}",
            0,
        ),
        (
            "annotations: {kustomize.toolkit.fluxcd.io/force: disabled}",
            1,
        ),
        (
            "annotations: {argocd.argoproj.io/sync-options: 'Force=true,Replace=true'}",
            0,
        ),
        (
            "annotations: {argocd.argoproj.io/sync-options: Replace=true}",
            1,
        ),
        ("annotations: {helm.sh/hook: pre-upgrade}", 0),
    ] {
        let new = claim("fast").replace("name: data", &format!("name: data, {mark}"));
        assert_eq!(update(&claim("slow"), &new).code, code, "{mark}");
    }
}

#[test]
fn nothing_old_is_no_error() {
    let folder = Folder::with(&[("a.yaml", &claim("fast"))]);
    assert_eq!(folder.pipe("", "validate a.yaml --old -").code, 0);
}
