//! Requests and their replies.
//!
//! A request is a [`Request`] as one line of JSON, and then a body. The reply is JSON:
//! `{"Ok": …}` or `{"Err": "why"}`.

use kubemodel_document::{Node, read_all, read_objects, to_yaml};
use kubemodel_schema::{Kind, Registry, Schema, builtin};
use kubemodel_validate::{Options, validate, validate_part};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Outcome;
use crate::issue::Report;
use crate::schemas::{Form, ModelSchema, Schemas};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    /// The reply is the schema's number.
    AddSchema(Form),
    /// The body is a value as JSON, and for an update the old one on a second line.
    Validate {
        /// None for an object of a built-in or bundled kind.
        schema: Option<usize>,
        kubernetes_version: Option<String>,
        controller_rules: Option<bool>,
    },
    /// The body is YAML or JSON. The reply is its objects.
    ReadYaml,
    /// The body is JSON. The reply is YAML.
    WriteYaml,
}

/// The schemas that the host has added.
#[derive(Default)]
pub(crate) struct Engine {
    schemas: Schemas,
}

impl Engine {
    pub fn answer(&mut self, request: &str) -> String {
        json!(self.serve(request).map_err(|error| error.to_string())).to_string()
    }

    fn serve(&mut self, request: &str) -> Outcome<Value> {
        let (header, body) = request.split_once('\n').ok_or("the request has no body")?;
        match serde_json::from_str(header)? {
            Request::AddSchema(form) => Ok(self.schemas.add(form, body)?.into()),
            Request::Validate {
                schema,
                kubernetes_version,
                controller_rules,
            } => {
                let version = kubernetes_version.as_deref().map(str::parse).transpose()?;
                let options = Options {
                    version: version.unwrap_or_default(),
                    controller_rules: controller_rules.unwrap_or(true),
                };
                self.validate(schema, body, &options)
            }
            Request::ReadYaml => {
                let documents = read_objects(body.as_bytes())?;
                Ok(documents
                    .iter()
                    .map(|document| json!(document.root))
                    .collect())
            }
            Request::WriteYaml => Ok(to_yaml(&read_value(body)?)?.into()),
        }
    }

    fn validate(&self, schema: Option<usize>, body: &str, options: &Options) -> Outcome<Value> {
        let (text, old) = body
            .split_once('\n')
            .map_or((body, None), |(new, old)| (new, Some(old)));
        let (mut value, old) = (read_value(text)?, old.map(read_value).transpose()?);
        let subject = schema.map(|number| self.schemas.get(number));
        let mut report = Report::default();
        match subject.transpose()? {
            Some(ModelSchema::Part(schema)) => {
                report.add(validate_part(schema, &mut value, old, options))
            }
            Some(ModelSchema::Kind(kind)) => {
                if report.expect_kind(&value, kind) {
                    report.add(validate(kind, &mut value, old, options));
                }
            }
            Some(ModelSchema::ListOf(kind)) => {
                let name = format!("{}List", kind.name);
                let list = Kind::new(&kind.api_version(), &name, Schema::any());
                if report.expect_kind(&value, &list) {
                    let items = value.get_mut("items").map(Node::items_mut);
                    for (index, item) in items.unwrap_or_default().iter_mut().enumerate() {
                        report.within_item(index, |report| {
                            if report.expect_kind(item, kind) {
                                report.add(validate(kind, item, None, options));
                            }
                        });
                    }
                }
            }
            Some(ModelSchema::Named { api_version, kind }) => {
                if report.expect_kind(&value, &Kind::new(api_version, kind, Schema::any())) {
                    match builtin::kind(api_version, kind).filter(|kind| !kind.served) {
                        Some(kind) => report.add(validate(&kind, &mut value, old, options)),
                        None => validate_known(&mut report, &mut value, old, options),
                    }
                }
            }
            None => validate_known(&mut report, &mut value, old, options),
        }
        // Validation has changed the tree, and issues are placed in the one that was sent.
        report.finish(|| read_value(text))
    }
}

/// Judges an object, or each item of a list, by the kind that it says it is.
fn validate_known(report: &mut Report, value: &mut Node, old: Option<Node>, options: &Options) {
    let registry = Registry::new(options.version);
    let text = |key| value.str_at(&[key]).unwrap_or_default();
    match registry.find(text("apiVersion"), text("kind")) {
        Ok(kind) => report.add(validate(&kind, value, old, options)),
        Err(_) if text("kind").ends_with("List") && value.get("items").is_some() => {
            let items = value
                .get_mut("items")
                .map(Node::items_mut)
                .unwrap_or_default();
            for (index, item) in items.iter_mut().enumerate() {
                report.within_item(index, |report| validate_known(report, item, None, options));
            }
        }
        Err(missing) => report.missing_kind(value, &missing),
    }
}

fn read_value(json: &str) -> Outcome<Node> {
    let document = read_all(json.as_bytes())?.pop();
    Ok(document.map(|document| document.root).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ask(engine: &mut Engine, header: Value, body: impl std::fmt::Display) -> Value {
        serde_json::from_str(&engine.answer(&format!("{header}\n{body}"))).unwrap()
    }

    #[test]
    fn an_issue_has_the_servers_path_and_a_pointer_into_the_value() {
        let metadata = json!({"name": "a", "labels": {"a/b": "no spaces"}});
        let item = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata});
        let list = json!({"apiVersion": "v1", "kind": "ConfigMapList", "items": [item]});
        let reply = ask(&mut Engine::default(), json!({"validate": {}}), list);
        assert_eq!(reply["Ok"][0]["path"], "items[0].metadata.labels");
        assert_eq!(
            reply["Ok"][0]["instancePath"],
            "/items/0/metadata/labels/a~1b"
        );
    }

    #[test]
    fn a_missing_field_is_pointed_at_although_it_is_not_there() {
        let mut engine = Engine::default();
        let schema = json!({"type": "object", "required": ["size"]});
        let number = ask(&mut engine, json!({"addSchema": "part"}), schema)["Ok"].clone();
        let reply = ask(&mut engine, json!({"validate": {"schema": number}}), "{}");
        assert_eq!(reply["Ok"][0]["instancePath"], "/size");
        assert_eq!(reply["Ok"][0]["keyword"], "required");
    }

    #[test]
    fn a_failure_is_a_reply_too() {
        let header = json!({"validate": {"kubernetesVersion": "1.2"}});
        let reply = ask(&mut Engine::default(), header, "{}");
        assert!(
            reply["Err"]
                .as_str()
                .unwrap()
                .contains("not a supported Kubernetes version")
        );
    }
}
