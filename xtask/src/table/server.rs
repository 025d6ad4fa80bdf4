//! A release as its API server describes it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, bail};
use kubemodel_schema::SchemaSet;
use kubemodel_testbed::{ApiServer, install_programs};
use serde_json::Value;

use super::Release;

const EVERYTHING_ON: [&str; 2] = [
    "--runtime-config=api/all=true",
    "--feature-gates=AllAlpha=true,AllBeta=true",
];

pub fn release(version: &str) -> Result<Release> {
    install_programs(version);
    let on_by_default = discover(&ApiServer::start_with(version, &[]));
    let server = ApiServer::start_with(version, &EVERYTHING_ON);
    let mut short_names = discover(&server);
    let mut set = openapi(&server)?;
    let off = |name: &&String| !on_by_default.contains_key(*name);
    let off_by_default = short_names.keys().filter(off).cloned().collect();
    for kind in &mut set.kinds {
        let names = short_names.remove(&kind.to_string()).unwrap_or_default();
        Arc::make_mut(kind).short_names = names.iter().map(Into::into).collect();
    }
    Ok(Release {
        version: version.parse()?,
        set,
        off_by_default,
    })
}

/// The document is assembled after the server says that it is ready.
fn openapi(server: &ApiServer) -> Result<SchemaSet> {
    for _ in 0..60 {
        let body = server.request("GET", "/openapi/v2", None).body;
        let set = SchemaSet::read("/openapi/v2", body.to_string().as_bytes())?;
        let has = |name| set.kinds.iter().any(|kind| kind.name == name);
        if ["Pod", "CustomResourceDefinition", "APIService"]
            .into_iter()
            .all(has)
        {
            return Ok(set);
        }
        sleep(Duration::from_secs(1));
    }
    bail!("the server's OpenAPI document stayed incomplete")
}

/// The short names of each kind that is served, by `apiVersion kind`.
fn discover(server: &ApiServer) -> BTreeMap<String, Vec<String>> {
    let get = |path: &str| server.request("GET", path, None).body;
    let groups = get("/apis");
    let versions = items(&groups["groups"]).flat_map(|group| items(&group["versions"]));
    let paths = versions.map(|version| format!("/apis/{}", text(&version["groupVersion"])));
    let mut kinds = BTreeMap::new();
    for list in paths.chain(["/api/v1".into()]).map(|path| get(&path)) {
        for resource in items(&list["resources"]).filter(|it| !text(&it["name"]).contains('/')) {
            let name = format!(
                "{} {}",
                text(&list["groupVersion"]),
                text(&resource["kind"])
            );
            kinds.insert(name, items(&resource["shortNames"]).map(text).collect());
        }
    }
    kinds
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}
