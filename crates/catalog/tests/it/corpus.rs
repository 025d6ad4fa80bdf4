use std::collections::BTreeSet;

use kubemodel_catalog::{Freshness, Mirror, Package, Remote, Settings, Store};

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
