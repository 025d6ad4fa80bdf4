use std::fs;

use kubemodel_testbed::corpus;

use crate::read;

#[test]
#[ignore = "needs the corpus"]
fn reads_and_refuses_what_kubectl_does() {
    let text = fs::read(corpus().join("vectors/yaml.json")).unwrap();
    let file = &read(text).unwrap()[0];
    let vectors = file["vectors"].as_array().unwrap();
    assert!(!vectors.is_empty());
    let disagreements: Vec<_> = vectors
        .iter()
        .filter_map(|vector| {
            let ours = read(vector["text"].as_str().unwrap()).map_err(|error| error.to_string());
            let agrees = ours.as_ref().ok() == vector.get("documents");
            (!agrees).then(|| format!("{}: {ours:?}", vector["id"]))
        })
        .collect();
    assert!(disagreements.is_empty(), "{disagreements:#?}");
}
