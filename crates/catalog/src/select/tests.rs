use crate::{Error, Package};

const PACKAGE: &str = r#"
title = "Widgets"
license = "MIT"

[[repositories]]
paths = ["crds/*.yaml"]
earlier-paths = ["config/crd/*.yaml", "deploy/crds.yaml"]

[repositories.pin]
name = "example/widgets"
commit = "0000000000000000000000000000000000000000"
files = {}

[repositories.kinds]
"crds/widget.yaml" = ["example.com/v1/Widget widgets"]

[repositories.last-served]
"v0.1.0" = ["old.example.com/v1/Widget"]
"#;

fn crd(group: &str, kind: &str) -> String {
    let plural = format!("{}s", kind.to_lowercase());
    format!(
        "---\n{{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, \
         metadata: {{name: {plural}.{group}}}, spec: {{group: {group}, scope: Cluster, \
         names: {{kind: {kind}, plural: {plural}}}, versions: [{{name: v1, served: true, \
         storage: true, schema: {{openAPIV3Schema: {{type: object}}}}}}]}}}}\n"
    )
}

/// The files that are found among `files`, and how often those were scanned.
fn find(files: &[(&str, &str)]) -> Result<(Vec<String>, usize), Error> {
    let repository = &Package::parse("widgets", PACKAGE)?.repositories[0];
    let mut scans = 0;
    let found = repository.find("widgets@v1", |selection| {
        scans += 1;
        for (path, content) in files {
            if selection.wants(path) {
                selection.offer(path.parse()?, content.as_bytes().to_vec());
            }
        }
        Ok::<_, Error>(())
    })?;
    let paths = found.digests().into_keys().map(|path| path.to_string());
    Ok((paths.collect(), scans))
}

#[test]
fn the_present_paths_come_first_and_then_the_earlier_ones_in_order() {
    let widget = crd("example.com", "Widget");
    let paths = ["crds/a.yaml", "config/crd/a.yaml", "deploy/crds.yaml"];
    for first in 0..paths.len() {
        let mut files = Vec::from_iter(paths[first..].iter().map(|path| (*path, &*widget)));
        files.push(("crds/kustomization.yaml", "resources: []"));
        assert_eq!(find(&files).unwrap(), (vec![paths[first].to_owned()], 1));
    }
}

#[test]
fn a_search_takes_one_copy_of_each_crd_of_the_packages_groups() {
    let [widget, gadget, part] = ["Widget", "Gadget", "Part"].map(|it| crd("example.com", it));
    let (old, foreign) = (crd("old.example.com", "Bolt"), crd("example.com.au", "Nut"));
    let bundle = format!("{widget}{gadget}{foreign}");
    let everything = format!("{widget}{gadget}{part}");
    let full_widget = format!("# with descriptions\n{widget}");
    let (found, scans) = find(&[
        ("api/full/gadget.yml", &gadget),
        ("api/full/widget.yaml", &full_widget),
        ("api/minimal/gadget.yaml", &gadget),
        ("api/minimal/widget.yaml", &widget),
        (
            "api/patches/a.yaml",
            "kind: CustomResourceDefinition\n\texample.com",
        ),
        ("install/all.yaml", &bundle),
        ("legacy/bolt.yaml", &old),
        ("other/nut.yaml", &foreign),
        ("releases/widgets-0.1.0.yaml", &everything),
        ("test/crds.yaml", &everything),
        ("what?.yaml", &everything),
    ])
    .unwrap();
    let expected = [
        "api/full/gadget.yml",
        "api/full/widget.yaml",
        "legacy/bolt.yaml",
    ];
    assert_eq!((found, scans), (expected.map(String::from).to_vec(), 2));
}

#[test]
fn a_release_without_the_crds_is_an_error_that_says_where_was_looked() {
    let error = find(&[("nut.yaml", &crd("example.org", "Nut"))]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "in widgets@v1, `crds/*.yaml` matches no file with a CRD, and no other file has a CRD of \
         example.com, old.example.com"
    );
}

#[test]
fn a_damaged_crd_is_reported_rather_than_left_out() {
    let files = [
        ("crds/gadget.yaml", "a: ["),
        ("crds/widget.yaml", &crd("example.com", "Widget")),
    ];
    let error = find(&files).unwrap_err().to_string();
    assert!(error.contains("widgets@v1/crds/gadget.yaml"), "{error}");
}
