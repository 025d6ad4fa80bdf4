//! Streams of mixed objects.

use kubemodel::k8s::core::v1::ConfigMap;
use kubemodel::{Model, Object, Untyped, read_stream, write_stream};

use crate::error_paths;
use crate::generated::backup;
use crate::snapshot::example_com::v1::Backup;

#[test]
fn mixed_objects_are_written_and_read_back() {
    let objects = [
        Untyped::new(&ConfigMap::named("a")).unwrap(),
        Untyped::new(&backup()).unwrap(),
    ];
    let read: Vec<Untyped> = read_stream(&write_stream(&objects).unwrap()).unwrap();
    assert_eq!(read, objects);
    assert!(read[0].is::<ConfigMap>() && !read[0].is::<Backup>());
    assert_eq!(read[1].decode::<Backup>().unwrap(), backup());
}

#[test]
fn an_untyped_object_of_an_unknown_kind_is_not_called_valid() {
    Untyped::new(&ConfigMap::named("a"))
        .unwrap()
        .validate()
        .unwrap();
    assert_eq!(error_paths(&Untyped::new(&backup()).unwrap()), [""]);
}

#[test]
fn lists_are_unwrapped_and_errors_have_the_streams_line() {
    let stream = "\
---
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: ConfigMap}
---
{apiVersion: v1, kind: ConfigMap, date: {}}
";
    let objects: Vec<Untyped> = read_stream(stream).unwrap();
    assert_eq!(objects.len(), 2);
    assert_eq!(
        objects[1].decode::<ConfigMap>().unwrap_err().line(),
        Some(7)
    );
    assert_eq!(read_stream::<ConfigMap>(stream).unwrap_err().path(), "date");
    assert_eq!(
        read_stream::<Untyped>("kind: A").unwrap_err().path(),
        "apiVersion"
    );
}
