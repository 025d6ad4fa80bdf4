//! The compact form in the cache.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use kubemodel_catalog::{Detail, Freshness, Mirror, Remote, Resolved, Settings, Store};
use kubemodel_schema::{Missing, Registry, SchemaSet};
use tempfile::TempDir;

use crate::same_kind::assert_same;

const SCHEMAS: &str = r##"
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  scope: Cluster
  names: {kind: Widget, plural: widgetry, shortNames: [wd]}
  versions:
  - {name: v1alpha1, served: false, schema: {openAPIV3Schema: {type: object}}}
  - name: v1
    deprecated: true
    subresources: {status: {}, scale: {specReplicasPath: .spec.a, statusReplicasPath: .status.a}}
    schema:
      openAPIV3Schema:
        type: object
        description: A widget.
        x-kubernetes-validations: [{rule: "true", messageExpression: "'\t\u2028'", optionalOldSelf: true}]
        properties:
          definitions: {type: number, default: 0.5, multipleOf: 0.1, maximum: 1e300, minimum: -0.25}
          $ref: {type: integer, default: 9223372036854775807, maximum: 9223372036854775807}
          choice: {nullable: true, enum: [null, "", 1.5, {a: [no]}], not: {required: [a]}}
          port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
          set: {type: array, x-kubernetes-list-type: set, items: {type: string, pattern: '^\d"$'}}
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
spec: {group: example.com, version: v1, names: {kind: Gadget, plural: gadgets}}
---
swagger: "2.0"
definitions:
  com.example.Tree:
    x-kubernetes-group-version-kind: [{group: example.com, version: v1, kind: Tree}]
    properties:
      branches: {type: array, items: {$ref: "#/definitions/com.example.Tree"}}
      size: {$ref: "#/definitions/io.k8s.apimachinery.pkg.api.resource.Quantity", default: 1Gi}
  io.k8s.apimachinery.pkg.api.resource.Quantity: {type: string}
"##;

/// A cache that has [`SCHEMAS`], and a mirror in a folder.
struct Fixture {
    folder: TempDir,
    source: Resolved,
}

impl Fixture {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir_all(folder.path().join("mirror/o/r/v1")).unwrap();
        fs::write(folder.path().join("mirror/o/r/v1/a.yaml"), SCHEMAS).unwrap();
        let url = "https://raw.githubusercontent.com/o/r/v1/a.yaml".parse();
        let source = store(&folder, false).resolve(&Remote::Url(url.unwrap()), Freshness::Usual);
        let source = source.unwrap();
        Self { folder, source }
    }

    fn cache(&self, path: &str) -> PathBuf {
        self.folder.path().join("cache/v1").join(path)
    }

    /// This release's folder of derived entries, and the entries.
    fn derived(&self) -> (PathBuf, Vec<PathBuf>) {
        let list = |folder| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
        let folder = list(self.cache("derived")).next().unwrap();
        (folder.clone(), list(folder).collect())
    }

    fn registry(&self, detail: Detail, offline: bool) -> Registry {
        let lists = store(&self.folder, offline).list(vec![self.source.clone()], detail);
        let mut registry = Registry::default();
        registry.add_lazy(lists.unwrap().remove(0));
        registry
    }

    #[track_caller]
    fn assert_whole(&self) {
        let registry = self.registry(Detail::Compact, true);
        let originals = SchemaSet::read("a.yaml", SCHEMAS.as_bytes()).unwrap().kinds;
        assert_eq!(originals.len(), 4);
        for original in originals {
            let found = registry.lookup(&original.api_version(), &original.name);
            assert_same(&found.unwrap().unwrap(), &original);
        }
    }
}

fn store(folder: &TempDir, offline: bool) -> Arc<Store> {
    Arc::new(Store::new(Settings {
        mirror: Some(Mirror::new(folder.path().join("mirror")).unwrap()),
        offline,
        ..Settings::new(folder.path().join("cache"))
    }))
}

#[test]
fn once_indexed_a_source_is_not_read_again() {
    let fixture = Fixture::new();
    fixture.registry(Detail::Compact, true);
    fs::remove_dir_all(fixture.cache("files")).unwrap();
    fixture.assert_whole();
}

#[test]
fn kinds_that_are_not_read_still_give_suggestions() {
    let fixture = Fixture::new();
    let lazy = fixture.registry(Detail::Compact, true);
    let mut eager = Registry::default();
    eager.add(SchemaSet::read("a.yaml", SCHEMAS.as_bytes()).unwrap());
    for (api_version, kind, hint) in [
        ("example.com/v1", "Widgte", "did you mean `Widget`?"),
        (
            "exmaple.com/v1",
            "Tree",
            "did you mean `apiVersion: example.com/v1`?",
        ),
        ("example.com/v1alpha1", "Widget", "use example.com/v1"),
        ("example.com/v2", "Gadget", "use example.com/v1"),
    ] {
        let missing = lazy.find(api_version, kind).unwrap_err();
        assert_eq!(missing, eager.find(api_version, kind).unwrap_err());
        assert_eq!(missing.hint().unwrap(), hint);
    }
}

#[test]
fn descriptions_come_from_the_original_file() {
    let fixture = Fixture::new();
    let widgets = fixture
        .registry(Detail::WithDescriptions, true)
        .kinds_called("WD");
    let [widget] = widgets.unwrap().try_into().unwrap();
    assert_eq!(widget.schema.description.as_deref(), Some("A widget."));
}

#[test]
fn a_damaged_or_missing_entry_is_rebuilt() {
    let fixture = Fixture::new();
    fixture.assert_whole();
    let (_, entries) = fixture.derived();
    for (number, entry) in entries.iter().enumerate() {
        let whole = fs::read_to_string(entry).unwrap();
        let other = fs::read_to_string(&entries[(number + 1) % entries.len()]).unwrap();
        let changed = whole.replace("example.com", "example.org");
        for damaged in [
            None,
            Some(""),
            Some(&whole[..whole.len() / 2]),
            Some(&changed),
            Some(&other),
        ] {
            damaged
                .map_or_else(|| fs::remove_file(entry), |it| fs::write(entry, it))
                .unwrap();
            fixture.assert_whole();
            assert_eq!(fs::read_to_string(entry).unwrap(), whole);
        }
    }
}

#[test]
fn a_cache_that_cannot_be_written_works() {
    let fixture = Fixture::new();
    // Permissions would not stop root.
    fs::write(fixture.cache("derived"), "not a folder").unwrap();
    fixture.assert_whole();
}

#[test]
fn the_entries_of_another_release_are_not_used() {
    let fixture = Fixture::new();
    fixture.assert_whole();
    let (folder, _) = fixture.derived();
    assert!(folder.to_string_lossy().contains(env!("CARGO_PKG_VERSION")));
    fs::rename(&folder, folder.with_file_name("0.0.1-1")).unwrap();
    fs::remove_dir_all(fixture.cache("files")).unwrap();
    let listed = store(&fixture.folder, true).list(vec![fixture.source], Detail::Compact);
    assert!(
        listed
            .unwrap_err()
            .to_string()
            .contains("is not in the cache")
    );
}

#[test]
fn a_kind_that_has_left_the_cache_is_downloaded_or_reported() {
    let fixture = Fixture::new();
    let [offline, online] = [true, false].map(|it| fixture.registry(Detail::Compact, it));
    fs::remove_dir_all(fixture.cache("")).unwrap();
    let missing = offline.find("example.com/v1", "Widget").unwrap_err();
    assert!(matches!(missing, Missing::Unreadable { .. }), "{missing}");
    assert!(online.find("example.com/v1", "Widget").is_ok());
}
