//! Manifests that are typed one character at a time.

use std::path::Path;

use proptest::sample::select;

use super::Client;
use crate::folder::Folder;
use crate::project::sandbox::files_under;
use crate::{repository, samples};

/// Types `count` seeded files of `source`. At the end the diagnostics must be those of `validate`.
fn type_files(source: &Path, count: usize) {
    let texts = files_under(source)
        .into_iter()
        .filter(|it| it.0.extension().is_some_and(|it| it == "yaml"));
    let texts: Vec<_> = texts
        .filter_map(|it| String::from_utf8(it.1).ok())
        .filter(|it| it.len() < 2000)
        .collect();
    for text in samples(select(texts), count) {
        let folder = Folder::with(&[("a.yaml", "")]);
        let mut client = Client::start(&folder, false);
        for (end, character) in text.char_indices() {
            let typed = &text[..end + character.len_utf8()];
            client.set("a.yaml", typed);
            for method in [
                "completion",
                "hover",
                "definition",
                "codeAction",
                "documentSymbol",
            ] {
                client.ask(method, "a.yaml", typed);
            }
        }
        folder.0.write("a.yaml", &text);
        client.save("a.yaml");
        let report = folder.run("validate . -o json").json();
        let issues = report["resources"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|it| it["issues"].as_array().unwrap());
        let describe = |it: &serde_json::Value| {
            let from_zero = |key: &str| it["range"]["start"][key].as_u64().unwrap() - 1;
            format!(
                "{}:{} {}",
                from_zero("line"),
                from_zero("column"),
                it["rule"].as_str().unwrap()
            )
        };
        let expected: Vec<_> = issues.map(describe).collect();
        client.expect(
            "a.yaml",
            &expected.iter().map(String::as_str).collect::<Vec<_>>(),
        );
    }
}

#[test]
fn mistakes_are_typed_with_no_crash() {
    type_files(&repository("examples/mistakes"), 1);
}

#[test]
#[ignore = "needs the corpus"]
fn manifests_of_the_corpus_are_typed_with_no_crash() {
    type_files(&kubemodel_testbed::corpus().join("manifests"), 20);
}
