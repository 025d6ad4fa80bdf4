//! Code that release 0.1 generated, and a program of that time, on today's runtime.

#[rustfmt::skip]
#[path = "../../../../released/0.1/rust/mod.rs"]
pub mod models;

use kubemodel::k8s::core::v1::{EnvVarSource, FileKeySelector};
use kubemodel::prelude::*;
use kubemodel::{Origin, Reason, Severity, Untyped, json, read_stream, write_stream};
use models::AnyObject;
use models::autoscaling_gke_io::v1beta1::MultidimPodAutoscaler;
use models::example_com::v1::Chore;
use models::example_com::v1::backup::prelude::*;
use models::odd_example_com::v1beta1 as odd;
use models::woods_example_com::v1::tree::TreeBark;

use crate::error_paths;

#[test]
fn its_embedded_schemas_still_validate() {
    let spec = BackupSpec::default()
        .schedule("0 3 * * *")
        .compression(BackupCompression::Gzip)
        .destination(BackupDestination::default().bucket("copies"))
        .retention(BackupRetention::default().min(40));
    let invalid = Backup::named("nightly").spec(spec).validate().unwrap_err();
    let [issue] = invalid.issues() else {
        panic!("{invalid}");
    };
    assert_eq!(
        (
            issue.path(),
            issue.reason(),
            issue.origin(),
            issue.severity()
        ),
        (
            "spec.retention.min",
            Reason::Invalid,
            Origin::Server,
            Severity::Error
        )
    );
    assert_eq!(error_paths(&TreeBark::default().depth(10)), ["depth"]);
    assert_eq!(
        error_paths(&odd::Upstream::default().url("x".repeat(21))),
        ["url"]
    );
    assert!(error_paths(&MultidimPodAutoscaler::default()).contains(&"metadata.name".into()));
}

#[test]
fn its_types_still_read_and_write() {
    let file = FileKeySelector::default()
        .key("A")
        .path("env")
        .volume_name("data");
    let chore = Chore::named("sweep").token(EnvVarSource::default().file_key_ref(file));
    let spec = json!({"owner": null, "zone": null, "type": "newer", "matrix": {"a": {"b": "c"}}, "more": 1});
    let option = json!({"apiVersion": "odd.example.com/v1beta1", "kind": "Option", "metadata": {}, "spec": spec});
    let yaml = write_stream([
        Untyped::new(&chore).unwrap(),
        Untyped::from_value(&option).unwrap(),
    ])
    .unwrap();
    let objects = read_stream::<AnyObject>(&yaml).unwrap();
    assert_eq!(objects[0], AnyObject::ExampleComV1Chore(chore.into()));
    assert_eq!(json!(objects[1]), option);
}
