//! The command line and the library give one verdict. The npm package's tests add TypeScript.

use std::collections::BTreeSet;

use kubemodel::{Model, Untyped, Validator};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::project::sandbox::files_under;
use crate::{repository, samples};

fn examples() -> Vec<Value> {
    let folders = ["manifests", "mistakes", "rollouts", "autoscalers"];
    let files = folders.map(|folder| files_under(&repository(&format!("examples/{folder}"))));
    let documents = (files.iter().flatten())
        .flat_map(|(_, bytes)| kubemodel_document::read_objects(bytes).unwrap());
    documents.map(|document| json!(document.root)).collect()
}

/// The JSON pointer of every value below `value`.
fn pointers(value: &Value, above: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(map) => (map.iter().map(|(key, it)| (key.replace('/', "~1"), it))).collect(),
        Value::Array(items) => (items
            .iter()
            .enumerate()
            .map(|(index, it)| (index.to_string(), it)))
        .collect(),
        _ => Vec::new(),
    };
    let below = children.into_iter().flat_map(|(step, child)| {
        let pointer = format!("{above}/{step}");
        [pointers(child, &pointer), vec![pointer]].concat()
    });
    below.collect()
}

fn mutated_objects() -> impl Strategy<Value = Value> {
    let values = json!([null, true, -1, 0, 70000, 1.5, "", "Not_a name", "${VAR}", "ENC[a]", "v1", "Secret", [], [{}], {}, {"x": 1}]);
    let edit = (any::<Index>(), select(values.as_array().unwrap().clone()));
    (select(examples()), prop::collection::vec(edit, 0..3)).prop_map(|(mut object, edits)| {
        for (place, value) in edits {
            let pointer = place.get(&pointers(&object, "")).clone();
            *object.pointer_mut(&pointer).unwrap() = value;
        }
        object
    })
}

#[test]
fn each_single_object_gets_the_same_verdict_from_both() {
    let mut objects = samples(mutated_objects(), 600);
    let folder = Folder::with(&[]);
    for (number, object) in objects.iter_mut().enumerate() {
        // In a namespace of its own, an object has no neighbours.
        if let Some(metadata) = object["metadata"].as_object_mut() {
            metadata.insert("namespace".into(), format!("n{number}").into());
        }
        folder
            .0
            .write(&format!("{number:04}.json"), object.to_string());
    }
    for release in ["1.31", "1.34"] {
        let line = format!("validate . --literal --kubernetes-version {release} -o json");
        let report = folder.run(&line).json();
        let validator = Validator::new().kubernetes_version(release).unwrap();
        let mut valid = 0;
        for (object, resource) in objects.iter().zip(report["resources"].as_array().unwrap()) {
            let Ok(model) = Untyped::from_value(object) else {
                assert_ne!(resource["status"], "valid", "{object}");
                continue;
            };
            let is_valid = validator.validate(&model).is_ok();
            assert_eq!(is_valid, resource["status"] == "valid", "{object}");
            valid += usize::from(is_valid);
            let issues = validator.issues(&model);
            let ours: BTreeSet<_> = issues.iter().map(|it| (it.rule(), it.path())).collect();
            // The library puts a missing schema at the whole object, and not at its `kind`.
            let theirs = resource["issues"].as_array().unwrap().iter().map(|issue| {
                let [rule, path] = ["rule", "path"].map(|key| issue[key].as_str().unwrap());
                let lacks_schema =
                    ["missing-schema", "removed-api", "unserved-api"].contains(&rule);
                (rule, if lacks_schema { "" } else { path })
            });
            assert_eq!(ours, theirs.collect(), "{object}");
        }
        assert!(
            (100..500).contains(&valid),
            "{valid} of the objects are valid"
        );
    }
}
