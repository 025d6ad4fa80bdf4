//! Charts, assets of releases, and Crossplane's definitions.

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

use super::fixtures::{crd, crd_value, object};
use super::mirror::Reply;
use super::sandbox::Sandbox;

type Files = Vec<(&'static str, Vec<u8>)>;

fn packed(files: &Files) -> Vec<u8> {
    let mut builder = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for (path, content) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.len() as u64);
        builder
            .append_data(&mut header, path, &content[..])
            .unwrap();
    }
    builder.into_inner().unwrap().finish().unwrap()
}

fn chart() -> Files {
    let dependency = vec![
        ("db/Chart.yaml", "name: db".into()),
        ("db/crds/a.yaml", crd("Packed", 5)),
    ];
    vec![
        ("shop/Chart.yaml", "name: shop".into()),
        ("shop/values.yaml", "replicas: 1".into()),
        (
            "shop/templates/a.yaml",
            "{{- if .Values.a }}\nkind: A\n{{- end }}".into(),
        ),
        ("shop/crds/deep/widget.yaml", crd("Widget", 5)),
        ("shop/crds/._widget.yaml", vec![0, 5, 22, 7]),
        ("shop/charts/web/Chart.yaml", "name: web".into()),
        ("shop/charts/web/crds/a.yaml", crd("Unpacked", 5)),
        ("shop/charts/db-1.0.0.tgz", packed(&dependency)),
    ]
}

#[test]
fn a_chart_gives_the_same_kinds_as_a_folder_an_archive_and_an_address() {
    let sandbox = Sandbox::new();
    chart()
        .iter()
        .for_each(|(path, content)| sandbox.write(path, content));
    sandbox.write("shop-1.0.0.tgz", packed(&chart()));
    let url = sandbox.mirror.serve("shop.tgz", packed(&chart()));
    let objects = ["Widget", "Unpacked", "Packed"].map(|kind| object(kind, 9));
    sandbox.write("a.yaml", objects.join("---\n"));
    for source in ["shop", "shop-1.0.0.tgz", &url] {
        sandbox.expect(
            &format!("validate a.yaml --crd {source}"),
            1,
            "0 valid, 3 invalid",
        );
    }
    sandbox.expect(&format!("add {url}"), 0, "3 kinds");
    sandbox.expect("validate a.yaml --offline", 1, "0 valid, 3 invalid");
}

#[test]
fn an_archive_that_gives_nothing_says_why() {
    let sandbox = Sandbox::new();
    let whole = packed(&chart());
    let with = |path, content| packed(&vec![("a/Chart.yaml", Vec::new()), (path, content)]);
    let nested = (0..10).fold(whole.clone(), |inner, _| with("a/charts/a.tgz", inner));
    for (content, words) in [
        (
            whole[..whole.len() / 2].to_vec(),
            "a.tgz: cannot be unpacked",
        ),
        (
            with("a/templates/a.yaml", crd("Widget", 5)),
            "`helm template`",
        ),
        (
            with("a/crds/b.yaml", "a: [".into()),
            "a.tgz/a/crds/b.yaml:1:",
        ),
        (nested, "inside more than 8 other charts"),
    ] {
        sandbox.write("a.tgz", content);
        sandbox.expect("explain Widget --crd a.tgz", 2, words);
    }
}

#[test]
fn an_asset_of_a_release_is_pinned_by_its_own_address() {
    let sandbox = Sandbox::new();
    let path = "o/r/releases/download/v1.0.0/crds.tar.gz";
    sandbox
        .mirror
        .script(path, &[Reply::redirect("/storage?signature=brief")]);
    let archive = packed(&vec![("widget.yaml", crd("Widget", 5))]);
    sandbox.mirror.serve("storage?signature=brief", archive);
    sandbox.expect(
        &format!("add https://github.com/{path}"),
        0,
        "Added crds sha256:",
    );
    assert!(!sandbox.read("kubemodel.lock").contains("signature"));
    sandbox.empty_cache();
    sandbox.expect("explain Widget.spec", 0, "size");
}

#[test]
fn a_definition_in_the_input_gives_its_composite_and_its_claim_a_schema() {
    let sandbox = Sandbox::new();
    let mut definition = crd_value("XWidget", 5);
    definition["apiVersion"] = "apiextensions.crossplane.io/v1".into();
    definition["kind"] = "CompositeResourceDefinition".into();
    definition["spec"]["scope"] = "LegacyCluster".into();
    definition["spec"]["claimNames"] = json!({"kind": "Widget", "plural": "widgets"});
    sandbox.write("definition.json", definition.to_string());
    let claim = object("Widget", 1).replace("size", "compositionRef: {name: a}, size");
    sandbox.write("a.yaml", [object("XWidget", 3), claim].join("---\n"));
    let said = sandbox.expect("validate . --ignore-missing-schemas", 1, "three is unlucky");
    assert!(said.contains("1 valid, 1 invalid, 1 skipped"), "{said}");
    sandbox.expect("generate definition.json --out m", 0, "written");
}
