//! A release as k8s-openapi's sources describe it, for releases that no server is packaged for.
//!
//! Each of its files holds one type, with a `json_schema!` literal that is nearly JSON.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use kubemodel_schema::{Kind, KubernetesVersion, SchemaSet, Scope};
use regex::{Captures, Regex};
use serde_json::{Map, Value, json};

use super::Release;
use crate::process::cargo;

macro_rules! regex {
    ($pattern:literal) => {{
        static REGEX: LazyLock<Regex> =
            LazyLock::new(|| Regex::new($pattern).expect("a valid pattern"));
        &*REGEX
    }};
}

/// The `src` folder of the k8s-openapi that the workspace uses.
pub fn sources() -> Result<PathBuf> {
    let mut cargo = cargo();
    cargo.args([
        "metadata",
        "--format-version=1",
        "--filter-platform=host-tuple",
    ]);
    let metadata: Value =
        serde_json::from_slice(&cargo.output()?.stdout).context("cargo metadata failed")?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let package = packages.find(|package| package["name"] == "k8s-openapi");
    let manifest = package.and_then(|package| package["manifest_path"].as_str());
    Ok(Path::new(manifest.context("k8s-openapi is not a dependency")?).with_file_name("src"))
}

pub(super) fn release(sources: &Path, version: KubernetesVersion) -> Result<Release> {
    let mut files = Vec::new();
    read_files(&sources.join(format!("v1_{}", version.minor())), &mut files)?;
    let mut definitions = Map::new();
    for (id, source) in &files {
        definitions.insert(id.clone(), definition(source).with_context(|| id.clone())?);
        if source.contains("ListableResource for") {
            definitions.insert(format!("{id}List"), list_of(id));
        }
    }
    let document = json!({"swagger": "2.0", "definitions": definitions}).to_string();
    let mut set = SchemaSet::read("k8s-openapi", document.as_bytes())?;
    let mut off_by_default = BTreeSet::new();
    for kind in files
        .iter()
        .filter_map(|(id, source)| kind(source, id, &set))
        .collect::<Vec<_>>()
    {
        // No new alpha or beta API has been on by default since 1.24.
        if kind.version.contains(['a', 'b']) {
            off_by_default.insert(kind.to_string());
        }
        set.kinds.push(kind.into());
    }
    Ok(Release {
        version,
        set,
        off_by_default,
    })
}

/// The id and the source of each definition.
pub fn read_files(folder: &Path, files: &mut Vec<(String, String)>) -> Result<()> {
    for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
        let path = entry?.path();
        if path.is_dir() {
            read_files(&path, files)?;
            continue;
        }
        let source = fs::read_to_string(path)?;
        let id = regex!(r"^// Generated from definition (\S+)").captures(&source);
        let id = id
            .map(|id| id[1].to_owned())
            .filter(|id| kubemodel_schema::builtin::owns(id));
        files.extend(id.map(|id| (id, source)));
    }
    Ok(())
}

fn definition(source: &str) -> Result<Value> {
    let literal = regex!(r"(?s)json_schema!\((\{.*\})\)\n    \}").captures(source);
    let Some(literal) = literal else {
        return Ok(json!({}));
    };
    let text = regex!(r#"(?m)^ *("description": ".*|schema_obj\.ensure_object.*)\n"#)
        .replace_all(&literal[1], "");
    let reference = regex!(
        r"\(?(?:\{\s*let mut schema_obj = )?__gen\.subschema_for::<crate::([\w:]+)>\(\)(?:;\s*schema_obj\s*\})?\)?"
    );
    let text = reference.replace_all(&text, |found: &Captures<'_>| {
        let id = found[1].replace("::", ".").replace('_', "-");
        json!({"$ref": format!("#/definitions/io.k8s.{id}")}).to_string()
    });
    let mut schema = serde_json::from_str(&regex!(r",(\s*[\]}])").replace_all(&text, "$1"))?;
    add_list_types(source, &mut schema);
    Ok(schema)
}

/// k8s-openapi has one generic type for the lists of all kinds.
fn list_of(id: &str) -> Value {
    let reference = |id| json!({"$ref": format!("#/definitions/{id}")});
    json!({"type": "object", "required": ["items"], "properties": {
        "apiVersion": {"type": "string"},
        "kind": {"type": "string"},
        "metadata": reference("io.k8s.apimachinery.pkg.apis.meta.v1.ListMeta"),
        "items": {"type": "array", "items": reference(id)},
    }})
}

/// The literal has no list types, but the code that merges two values follows them.
fn add_list_types(source: &str, schema: &mut Value) {
    let merges = regex!(
        r"(list::set|list::map|map::atomic)\(\s*&mut self\.(\w+),\s*other\.\w+(?:,\s*&\[(.*)\],)?"
    );
    for merge in merges.captures_iter(source) {
        let mut fields = schema["properties"].as_object_mut().into_iter().flatten();
        let same = |name: &str| name.eq_ignore_ascii_case(&merge[2].replace('_', ""));
        let Some((_, field)) = fields.find(|(name, _)| same(name)) else {
            continue;
        };
        match &merge[1] {
            "list::set" => field["x-kubernetes-list-type"] = "set".into(),
            "map::atomic" => field["x-kubernetes-map-type"] = "atomic".into(),
            _ => {
                let keys =
                    regex!(r"lhs\.(\w+)").captures_iter(merge.get(3).map_or("", |it| it.as_str()));
                field["x-kubernetes-list-type"] = "map".into();
                field["x-kubernetes-list-map-keys"] = keys
                    .map(|key| heck::AsLowerCamelCase(&key[1]).to_string())
                    .collect();
            }
        }
    }
}

fn kind(source: &str, id: &str, set: &SchemaSet) -> Option<Kind> {
    let constants = regex!(
        r#"(?s)API_VERSION: &'static str = "(.*?)".*?KIND: &'static str = "(.*?)".*?URL_PATH_SEGMENT: &'static str = "(.*?)".*?type Scope = crate::(\w+)"#
    );
    let (_, [api_version, name, plural, scope]) = constants.captures(source)?.extract();
    let schema = set
        .definitions
        .get(id)
        .filter(|_| !id.starts_with("io.k8s.apimachinery."))?;
    Some(Kind {
        plural: plural.into(),
        scope: if scope == "ClusterResourceScope" {
            Scope::Cluster
        } else {
            Scope::Namespaced
        },
        served: scope != "SubResourceScope",
        status_subresource: schema.property("status").is_some(),
        ..Kind::new(api_version, name, schema.clone())
    })
}
