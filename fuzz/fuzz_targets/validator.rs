//! Any stream gets a verdict: each object by the CRDs before it, as an update of the one before it.

#![no_main]

use kubemodel_document::read_objects;
use kubemodel_schema::{Registry, SchemaSet};
use kubemodel_validate::{Options, validate};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = Options::default();
    let mut registry = Registry::new(options.version);
    let mut old = None;
    for document in read_objects(bytes).unwrap_or_default() {
        let root = &document.root;
        registry.add(SchemaSet::from_node(root).unwrap_or_default());
        let [api_version, name] =
            ["apiVersion", "kind"].map(|key| root.str_at(&[key]).unwrap_or_default());
        if let Ok(kind) = registry.find(api_version, name) {
            for issue in validate(
                &kind,
                &mut root.clone(),
                old.replace(root.clone()),
                &options,
            ) {
                assert!(
                    document.text().get(issue.span.range()).is_some(),
                    "{issue:?}"
                );
            }
        }
    }
});
