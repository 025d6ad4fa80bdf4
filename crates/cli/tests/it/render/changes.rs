//! A change to a repository: `--since`, `--new-only`, and how each tool applies.

use super::{findings, unpack};
use crate::folder::Folder;
use crate::validate::config_map;

const FLUX: &str = "\
=== sync.yaml
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps, namespace: flux-system}
spec:
  path: ./apps
  prune: true
  force: false
  sourceRef: {kind: GitRepository, name: flux-system}
=== apps/web.yaml
DEPLOYMENT
=== apps/data.yaml
{apiVersion: v1, kind: Namespace, metadata: {name: data}}
";

fn rules_since_head(folder: &Folder) -> Vec<String> {
    let line = "validate . --render --since HEAD --ignore-missing-schemas -o json";
    findings(&folder.render(line)).into_iter().collect()
}

#[test]
#[ignore = "needs kustomize and git"]
fn an_immutable_field_is_refused_unless_flux_forces_it() {
    let folder = unpack(FLUX);
    folder.commit();
    folder.0.replace("apps/web.yaml", "app: web", "app: shop");
    assert_eq!(rules_since_head(&folder), ["apps/web.yaml:7 invalid"]);
    folder.0.replace("sync.yaml", "force: false", "force: true");
    assert_eq!(rules_since_head(&folder), [""; 0]);
}

#[test]
#[ignore = "needs kustomize and git"]
fn a_removed_namespace_is_a_warning_where_it_would_be_pruned() {
    let folder = unpack(FLUX);
    folder.commit();
    std::fs::remove_file(folder.0.path("apps/data.yaml")).unwrap();
    assert_eq!(
        rules_since_head(&folder),
        ["HEAD:./apps/data.yaml:1 removed-object"]
    );
    folder.0.replace("sync.yaml", "prune: true", "prune: false");
    assert_eq!(rules_since_head(&folder), [""; 0]);
}

#[test]
#[ignore = "needs helm and git"]
fn a_random_value_is_no_change() {
    let folder = unpack(
        "=== Chart.yaml\n{apiVersion: v2, name: shop, version: 1.0.0}\n=== templates/a.yaml\n\
         apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\nimmutable: true\n\
         data:\n  salt: a{{ randAlpha 9 }}\n=== values.yaml\nunused: 1\n",
    );
    folder.commit();
    folder.0.replace("values.yaml", "1", "2");
    assert_eq!(rules_since_head(&folder), [""; 0]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs git"]
fn a_root_that_did_not_change_is_built_once() {
    let folder =
        unpack("=== kustomization.yaml\nresources: [web.yaml]\n=== web.yaml\nDEPLOYMENT\n");
    folder.commit();
    let log = folder.0.cache().with_file_name("builds");
    let script = format!("echo build >> '{}'", log.display());
    super::untrusted::with_kustomize(&folder, &script, "validate . --render --since HEAD");
    assert_eq!(std::fs::read_to_string(log).unwrap(), "build\n");
}

#[test]
fn new_only_fails_on_what_the_old_side_did_not_have() {
    let (known, added) = (config_map("a", "k: 1"), config_map("b", "k: 1"));
    let folder = Folder::with(&[
        ("old/a.yaml", &known),
        ("new/a.yaml", &format!("\n\n{known}")),
    ]);
    let line = "validate new --old old --new-only -o json";
    assert_eq!(folder.run(line).code, 0);
    folder.0.write("new/b.yaml", added);
    let outcome = folder.run(line);
    assert_eq!(
        (outcome.code, findings(&outcome)),
        (1, ["new/b.yaml:6 type-invalid".into()].into())
    );
    assert_eq!(folder.run("validate new --new-only").code, 2);
}
