//! The corpus' packages: their CRD files, and the objects that a server accepted.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use flate2::read::MultiGzDecoder;
use kubemodel_schema::{KubernetesVersion, SchemaSet, builtin};
use kubemodel_testbed::corpus;
use serde_json::Value;

const BUILT_IN: &str = "kubernetes";

pub struct Package {
    pub name: String,
    pub sources: Vec<PathBuf>,
}

/// An object that the server accepted.
pub struct Case {
    /// Its file, and the edit made to it.
    pub origin: String,
    pub is_edited: bool,
    pub object: Value,
}

/// The packages with these names, or all of them.
pub fn find(names: &[String]) -> Result<Vec<Package>> {
    let root = corpus();
    let index: Value = serde_json::from_slice(&fs::read(root.join("upstream/index.json"))?)?;
    let mut all = vec![Package {
        name: "awkward".into(),
        sources: vec![root.join("crds/awkward")],
    }];
    for package in list(&index["packages"]) {
        let mut sources = Vec::new();
        for source in list(&package["sources"]) {
            let folder = root
                .join("upstream")
                .join(text(&source["repo"]))
                .join(text(&source["commit"]));
            sources.extend(
                list(&source["files"])
                    .iter()
                    .map(|file| folder.join(text(&file["path"]))),
            );
        }
        all.push(Package {
            name: text(&package["name"]).to_owned(),
            sources,
        });
    }
    if let Some(name) = names
        .iter()
        .find(|&name| all.iter().all(|package| package.name != *name))
    {
        bail!("the corpus has no package {name:?}");
    }
    all.retain(|package| names.is_empty() || names.contains(&package.name));
    Ok(all)
}

/// The same, with `kubernetes` for the built-in kinds, which have no sources.
pub fn find_with_built_ins(names: &[String]) -> Result<Vec<Package>> {
    let (built_in, others): (Vec<_>, Vec<_>) = names.iter().cloned().partition(|it| it == BUILT_IN);
    let mut all = Vec::new();
    if names.is_empty() || !built_in.is_empty() {
        all.push(Package {
            name: BUILT_IN.into(),
            sources: Vec::new(),
        });
    }
    if names.is_empty() || !others.is_empty() {
        all.extend(find(&others)?);
    }
    Ok(all)
}

impl Package {
    pub fn schemas(&self) -> Result<SchemaSet> {
        if self.name == BUILT_IN {
            return Ok(builtin::set(KubernetesVersion::DEFAULT));
        }
        let sets = self
            .sources
            .iter()
            .map(|it| kubemodel_files::read_schemas(it));
        Ok(sets.collect::<Result<_, _>>()?)
    }

    /// The accepted objects of the kinds in `set`.
    pub fn accepted(&self, set: &SchemaSet) -> Result<Vec<Case>> {
        let path = corpus().join(format!("verdicts/{}.jsonl.gz", self.name));
        let mut cases = Vec::new();
        if !path.exists() {
            return Ok(cases);
        }
        for line in BufReader::new(MultiGzDecoder::new(fs::File::open(&path)?)).lines() {
            let mut verdict: Value =
                serde_json::from_str(&line?).with_context(|| path.display().to_string())?;
            let object = verdict["object"].take();
            let is_declared = set.kinds.iter().any(|kind| {
                object["kind"] == *kind.name && object["apiVersion"] == kind.api_version()
            });
            if verdict["accepted"] == true && is_declared {
                let origin = format!("{} {}", text(&verdict["source"]), text(&verdict["edit"]));
                cases.push(Case {
                    origin,
                    is_edited: !verdict["edit"].is_null(),
                    object,
                });
            }
        }
        Ok(cases)
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
