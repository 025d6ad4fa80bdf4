use std::collections::BTreeSet;
use std::sync::Arc;

use kubemodel_catalog::{Detail, Freshness, Mirror, Package, Remote, Settings, Store};
use kubemodel_schema::Registry;

use crate::same_kind::assert_same;

#[test]
#[ignore = "needs the corpus"]
fn every_package_downloads_and_has_the_kinds_that_it_lists() {
    let cache = tempfile::tempdir().unwrap();
    let store = Store::new(Settings {
        mirror: Some(Mirror::new(kubemodel_testbed::corpus().join("upstream")).unwrap()),
        ..Settings::new(cache.path().into())
    });
    for name in Package::names() {
        let remote = Remote::Package(name.parse().unwrap());
        let resolved = store.resolve(&remote, Freshness::Usual).unwrap();
        let set = store.load(&[&resolved]).unwrap().remove(0);
        let kinds = set
            .kinds
            .iter()
            .map(|kind| format!("{}/{}", kind.api_version(), kind.name));
        let listed = BTreeSet::from_iter(Package::named(name).unwrap().kinds);
        assert_eq!(kinds.collect::<BTreeSet<_>>(), listed, "{name}");
    }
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
    for name in Package::names() {
        let remote = Remote::Package(name.parse().unwrap());
        let resolved = store.resolve(&remote, Freshness::Usual).unwrap();
        let originals = store.load(&[&resolved]).unwrap().remove(0).kinds;
        let mut registry = Registry::default();
        registry.add_lazy(
            store
                .list(vec![resolved], Detail::Compact)
                .unwrap()
                .remove(0),
        );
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
