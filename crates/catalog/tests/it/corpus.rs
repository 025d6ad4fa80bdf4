use std::sync::Arc;

use kubemodel_catalog::{Detail, Freshness, Mirror, Package, Remote, Settings, Store};
use kubemodel_schema::Registry;

use crate::same_kind::assert_same;

/// The packages whose files the corpus has.
fn held() -> Vec<&'static str> {
    let upstream = kubemodel_testbed::corpus().join("upstream");
    let is_held = |name: &&str| Package::named(name).unwrap().is_in(&upstream);
    let names = Vec::from_iter(Package::names().filter(is_held));
    assert!(names.len() >= 54, "{names:?}");
    names
}

#[test]
#[ignore = "needs the corpus"]
fn the_cached_form_of_every_kind_lacks_only_its_descriptions() {
    let cache = tempfile::tempdir().unwrap();
    let store = Arc::new(Store::new(Settings {
        mirror: Some(Mirror::new(kubemodel_testbed::corpus().join("upstream")).unwrap()),
        ..Settings::new(cache.path().into())
    }));
    let mut count = 0;
    for name in held() {
        let remote = Remote::Package(name.parse().unwrap());
        let resolved = store.resolve(&remote, Freshness::Usual).unwrap();
        let originals = store.load(&[&resolved]).unwrap().remove(0).kinds;
        let registry = || {
            let mut registry = Registry::default();
            let kinds = store.list(vec![resolved.clone()], Detail::Compact);
            registry.add_lazy(kinds.unwrap().remove(0));
            registry
        };
        let (first, registry) = (registry(), registry());
        for kind in &originals {
            first.lookup(&kind.api_version(), &kind.name).unwrap();
        }
        // Without the files, a kind can come only from its compact form.
        let files = cache.path().join("v1/files");
        std::fs::remove_dir_all(&files).unwrap();
        for original in originals {
            let compact = registry.lookup(&original.api_version(), &original.name);
            assert_same(&compact.unwrap().unwrap(), &original);
            count += 1;
        }
        assert!(!files.exists(), "{name}");
    }
    assert!(count > 1000, "{count}");
}
