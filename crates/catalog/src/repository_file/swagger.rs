//! OpenAPI documents that are generated from Go types rather than served by a cluster. They do not
//! say which definitions are kinds, and they spell the names of Kubernetes' own types in other ways.

use std::collections::BTreeSet;

use kubemodel_schema::{Kind, SchemaError, SchemaSet, Scope};
use serde_json::{Map, Value, json};

use super::openshift;

const REFERENCE: &str = "#/definitions/";

/// A kind, and the definition that has its schema.
pub(super) struct Resource {
    pub definition: String,
    pub api_version: String,
    pub plural: String,
    pub short_names: Vec<String>,
    pub scope: Scope,
}

/// The kinds of such a document with the definitions that they use, or `None` for any other file.
pub(super) fn read(name: &str, content: &[u8]) -> Option<Result<SchemaSet, SchemaError>> {
    let mut document: Value = serde_json::from_slice(content).ok()?;
    document.get("swagger")?;
    let mut all = std::mem::take(document.get_mut("definitions")?.as_object_mut()?);
    let mut resources = created_by_paths(&document["paths"]);
    resources.extend(openshift::resources());
    resources.retain(|resource| all.contains_key(&resource.definition));
    let mut used = take_used(&mut all, &resources);
    if used.keys().any(|id| id.starts_with(openshift::PREFIX)) {
        openshift::keep_only_enforced_rules(&mut used);
    }
    let text = json!({"swagger": "2.0", "definitions": used}).to_string();
    Some(SchemaSet::read(name, text.as_bytes()).map(|mut set| {
        let kinds = resources.iter().filter_map(|it| it.kind(&set));
        set.kinds = kinds.map(Into::into).collect();
        set
    }))
}

impl Resource {
    fn kind(&self, set: &SchemaSet) -> Option<Kind> {
        let schema = set.definitions.get(self.definition.as_str())?;
        let name = self.definition.rsplit('.').next()?;
        Some(Kind {
            plural: self.plural.as_str().into(),
            short_names: Vec::from_iter(self.short_names.iter().map(|it| it.as_str().into())),
            scope: self.scope,
            status_subresource: schema.property("status").is_some(),
            ..Kind::new(&self.api_version, name, schema.clone())
        })
    }
}

/// What can be posted to a collection.
fn created_by_paths(paths: &Value) -> Vec<Resource> {
    let created = |(path, operations): (&String, &Value)| {
        let (group, version, plural, scope) = match Vec::from_iter(path.split('/'))[..] {
            ["", "apis", group, version, plural] => (group, version, plural, Scope::Cluster),
            ["", "apis", group, version, "namespaces", _, plural] => {
                (group, version, plural, Scope::Namespaced)
            }
            _ => return None,
        };
        let mut parameters = operations["post"]["parameters"].as_array()?.iter();
        let body = parameters.find_map(|it| it["schema"]["$ref"].as_str())?;
        Some(Resource {
            definition: body.strip_prefix(REFERENCE)?.to_owned(),
            api_version: format!("{group}/{version}"),
            plural: plural.to_owned(),
            short_names: Vec::new(),
            scope,
        })
    };
    let paths = paths.as_object().into_iter().flatten();
    paths.filter_map(created).collect()
}

/// Moves the definitions that `resources` use out of `all`, under the ids that a server gives them.
fn take_used(all: &mut Map<String, Value>, resources: &[Resource]) -> Map<String, Value> {
    let mut pending = BTreeSet::from_iter(resources.iter().map(|it| it.definition.clone()));
    let mut used = Map::new();
    while let Some(id) = pending.pop_first() {
        let Some(mut definition) = all.remove(&id) else {
            continue;
        };
        for_each_schema(&mut definition, &mut |schema| {
            if let Some(Value::String(reference)) = schema.get_mut("$ref") {
                let target = reference.trim_start_matches(REFERENCE).to_owned();
                *reference = format!("{REFERENCE}{}", usual_id(&target));
                pending.insert(target);
            }
            // The generator gives Go's zero value as the default of every field that has one.
            let zeros = [json!(""), json!(0), json!(false), json!({})];
            if schema.get("default").is_some_and(|it| zeros.contains(it)) {
                schema.remove("default");
            }
        });
        used.insert(usual_id(&id), definition);
    }
    used
}

/// `io.k8s.api.core.v1.Pod`, for `k8s.io.api.core.v1.Pod` and `Pod.v1.core.api.k8s.io`.
fn usual_id(id: &str) -> String {
    match id.strip_prefix("k8s.io.") {
        Some(rest) => format!("io.k8s.{rest}"),
        None if id.ends_with(".k8s.io") => Vec::from_iter(id.rsplit('.')).join("."),
        None => id.to_owned(),
    }
}

/// Visits `schema` and the schemas within it.
pub(super) fn for_each_schema(schema: &mut Value, visit: &mut impl FnMut(&mut Map<String, Value>)) {
    let Value::Object(keywords) = schema else {
        return;
    };
    visit(keywords);
    for (keyword, value) in keywords {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(fields)) => {
                fields
                    .values_mut()
                    .for_each(|it| for_each_schema(it, visit));
            }
            ("items" | "additionalProperties", inner) => for_each_schema(inner, visit),
            _ => {}
        }
    }
}
