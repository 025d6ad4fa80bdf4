//! Any schema that can be read generates every language or fails cleanly, and its Rust parses. It
//! can be explained and compared, and it has no difference from its compact form.

#![no_main]

mod openapi;

use std::fs;

use kubemodel_codegen::{Generator, Language};
use kubemodel_schema::{KubernetesVersion, SchemaSet, compact, diff};
use kubemodel_workspace::explain::Topic;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Mutated text seldom keeps its references whole, so after a `%`, which starts no document that
    // kubectl reads, the bytes are instead the choices that build two related documents.
    match bytes.strip_prefix(b"%").map(openapi::old_and_new) {
        Some(Ok([old, new])) => check(old.as_bytes(), new.as_bytes()),
        Some(Err(_)) => {}
        None => check(bytes, include_bytes!("../../seeds/generator/openapi.yaml")),
    }
});

fn check(source: &[u8], other: &[u8]) {
    let Ok(set) = SchemaSet::read("fuzz.yaml", source) else {
        return;
    };
    generate(source);
    explain(&set);
    compare_with_compact_form(&set);
    if let Ok(other) = SchemaSet::read("other.yaml", other) {
        let _ = diff::between(&set, &other);
    }
}

fn generate(source: &[u8]) {
    for &language in Language::ALL {
        let folder = tempfile::tempdir().unwrap();
        let generator = Generator::new(language).source_text("fuzz.yaml", source);
        let Ok(changes) = generator.write(folder.path()) else {
            continue;
        };
        let files = changes.written().iter();
        for file in files.filter(|file| file.extension().is_some_and(|it| it == "rs")) {
            let code = fs::read_to_string(folder.path().join(file)).unwrap();
            syn::parse_file(&code).unwrap_or_else(|error| panic!("{error}\n{code}"));
        }
    }
}

fn explain(set: &SchemaSet) {
    for kind in &set.kinds {
        let topic = Topic::of_kind(kind.clone(), KubernetesVersion::DEFAULT);
        topic.field_tree();
        for field in topic.explain().fields {
            topic.clone().field(field.name()).unwrap().explain();
        }
    }
}

fn compare_with_compact_form(set: &SchemaSet) {
    let mut copy = set.clone();
    for kind in &mut copy.kinds {
        let schema = compact::read(&compact::write(&kind.schema)).unwrap();
        std::sync::Arc::make_mut(kind).schema = schema;
    }
    if let Ok(changes) = diff::between(set, &copy) {
        assert_eq!(changes, []);
    }
}
