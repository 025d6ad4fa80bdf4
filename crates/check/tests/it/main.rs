//! The judge, on text and values in memory.

mod ignores;
mod manifests;
mod placeholders;
mod secrets;
mod values;

use std::sync::Arc;

use kubemodel_check::{
    Failure, File, History, Ignores, Judge, Manifest, Neighbour, ObjectSet, Resource, Settings,
    Treatment, TypeMeta, may_hold_a_secret,
};
use kubemodel_document::{Chunk, Splitter};
use kubemodel_schema::Registry;

const ROLLOUT: &str = "{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: a}, spec: {\
    selector: {matchLabels: {app: a}}, strategy: {blueGreen: {activeService: web}}, \
    template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}}}\n";

/// The Service that the Rollout names, which selects other pods.
const SERVICE: &str = "{apiVersion: v1, kind: Service, metadata: {name: web}, \
    spec: {selector: {app: b}, ports: [{port: 80}]}}\n";

fn config_map(data: &str) -> String {
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  {data}\n")
}

fn settings() -> Settings {
    Settings {
        ignores: Some(Ignores::default()),
        ..Settings::default()
    }
}

fn judge(stream: &str) -> Vec<Resource> {
    judge_with(&mut settings(), stream, History::default)
}

/// Judges a stream called `a.yaml`, with the built-in and bundled kinds.
fn judge_with(
    settings: &mut Settings,
    stream: &str,
    history: impl Fn() -> History,
) -> Vec<Resource> {
    let file = Arc::new(File {
        name: "a.yaml".into(),
        is_optional: false,
        may_hold_a_secret: may_hold_a_secret(stream),
    });
    let read: Vec<_> = Splitter::new(stream.as_bytes())
        .filter_map(|chunk| chunk.and_then(Chunk::parse).transpose())
        .map(|document| document.map(|document| Manifest::all_in(&file, document)))
        .collect();
    let manifests = || read.iter().flatten().flatten();
    for meta in manifests().filter_map(|manifest| TypeMeta::of(&manifest.root)) {
        let treatment = match Registry::default().find(&meta.api_version, &meta.kind) {
            Ok(kind) => Treatment::Check(kind),
            Err(missing) => Treatment::Fail(Failure::missing(&missing, "pass its CRD")),
        };
        settings.treatments.insert(meta, treatment);
    }
    let neighbours: ObjectSet = manifests()
        .cloned()
        .filter_map(Neighbour::with_text)
        .collect();
    let judge = Judge::new(settings, &neighbours);
    let verdicts = read.into_iter().map(|document| match document {
        Ok(manifests) => (manifests
            .into_iter()
            .map(|it| judge.manifest(it, history())))
        .collect(),
        Err(error) => vec![judge.unreadable(&file, &error)],
    });
    verdicts.flatten().collect()
}

/// `LINE RULE PATH` for each finding.
fn findings(resources: &[Resource]) -> Vec<String> {
    let findings = resources.iter().flat_map(|resource| &resource.findings);
    let lines = findings.map(|it| format!("{} {} {}", it.place.start.line, it.rule, it.path));
    lines.map(|line| line.trim_end().to_owned()).collect()
}

const NONE: [&str; 0] = [];
