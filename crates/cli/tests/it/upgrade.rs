//! `kubemodel diff --against`.

use crate::folder::Folder;
use crate::project::fixtures::{crd, object};

fn folder(objects: &[String]) -> Folder {
    let folder = Folder::with(&[("apps/a.yaml", &objects.join("---\n"))]);
    folder.0.write("old/widget.json", crd("Widget", 20));
    folder.0.write("old/gadget.json", crd("Gadget", 20));
    folder.0.write("new/widget.json", crd("Widget", 5));
    folder
}

#[test]
fn shows_only_the_errors_that_the_new_source_adds() {
    let objects = [
        object("Widget", 1),
        object("Widget", 9),
        // These two were wrong already.
        object("Widget", 3),
        object("Widget", 99),
        object("Gadget", 1),
        object("Unrelated", 1),
    ];
    let folder = folder(&objects);
    let text = folder.run("diff old new --against apps");
    assert_eq!((text.code, &*text.err), (1, ""));
    assert!(text.out.contains("a.yaml:9:14"), "{}", text.out);
    assert!(
        text.out.ends_with("The upgrade breaks 2 of 5 objects\n"),
        "{}",
        text.out
    );
    let json = folder
        .run("diff old new --against apps --output json")
        .json();
    let places = json["breaking"].as_array().unwrap().iter();
    let places: Vec<_> = places
        .map(|it| format!("{} {}", it["line"], it["rule"]))
        .collect();
    assert_eq!(places, ["9 \"invalid\"", "21 \"unserved-api\""]);
    assert_eq!(folder.run("diff new old --against apps").code, 0);
}

#[test]
fn each_release_of_kubernetes_judges_for_itself() {
    let schema =
        "apiVersion: flowcontrol.apiserver.k8s.io/v1beta3\nkind: FlowSchema\nmetadata: {name: a}\n";
    let map = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n";
    let folder = folder(&[schema.into(), map.into()]);
    let outcome = folder.run("diff kubernetes@1.31 kubernetes@1.32 --against apps");
    assert!(
        outcome.out.contains("removed in Kubernetes 1.32"),
        "{}",
        outcome.out
    );
    assert!(
        outcome.out.ends_with("breaks 1 of 2 objects\n"),
        "{}",
        outcome.out
    );
}

#[test]
fn says_what_it_could_not_judge() {
    let folder = folder(&["apiVersion: v1\nkind: [".into()]);
    let outcome = folder.run("diff old new --against apps");
    assert!(
        outcome.err.contains("1 document could not be read"),
        "{}",
        outcome.err
    );
    assert!(outcome.err.contains("no object there"), "{}", outcome.err);
    assert_eq!(folder.run("diff old - --against -").code, 2);
    assert_eq!(folder.run("diff old new --against nowhere").code, 2);
}
