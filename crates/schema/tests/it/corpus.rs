use kubemodel_files::read_schemas;
use kubemodel_schema::{compact, diff};

#[test]
#[ignore = "needs the corpus"]
fn every_upstream_crd_reads_and_survives_the_compact_form() {
    let mut count = 0;
    for folder in ["upstream", "crds/awkward"] {
        let set = read_schemas(&kubemodel_testbed::corpus().join(folder)).unwrap();
        for kind in &set.kinds {
            let back = compact::read_kind(&compact::write_kind(kind)).unwrap();
            assert!(back.schema.to_node() == kind.schema.to_node(), "{kind}");
        }
        assert_eq!(diff::between(&set, &set).unwrap(), []);
        count += set.kinds.len();
    }
    assert!(count > 1000, "{count}");
}
