//! Requests and their replies.
//!
//! A request is a [`Request`] as one line of JSON, and then a body. The reply is JSON:
//! `{"Ok": …}` or `{"Err": "why"}`.

use std::str::FromStr;

use kubemodel_check::{Subject, Value, check_values};
use kubemodel_document::{parse_json, parse_objects, to_yaml};
use kubemodel_validate::Options;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::Outcome;
use crate::issue::{as_released, describe};
use crate::schemas::{Form, Schemas};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    /// The reply is the schema's number.
    AddSchema(Form),
    /// The body has a line of JSON for each value, followed by one for its old value if it has
    /// one. The values are judged as one set, and the reply has a list of issues for each.
    Validate {
        values: Vec<Entry>,
        kubernetes_version: Option<String>,
        controller_rules: Option<bool>,
        apply: Option<String>,
        field_manager: Option<String>,
        feature_gates: Option<String>,
        runtime_config: Option<String>,
        admission: Option<bool>,
        pod_security: Option<String>,
        references: Option<bool>,
    },
    /// The body is YAML or JSON. The reply is its objects.
    ReadYaml,
    /// The body is JSON. The reply is YAML.
    WriteYaml,
}

/// How to judge one value of a request.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entry {
    /// Without a schema's number, the value is judged as the kind that it names.
    schema: Option<usize>,
    has_old: bool,
}

/// Answers requests, and keeps the schemas that they add.
#[derive(Default)]
pub(crate) struct Engine {
    schemas: Schemas,
}

impl Engine {
    pub fn answer(&mut self, request: &str) -> String {
        match self.serve(request) {
            Ok(reply) => format!(r#"{{"Ok":{reply}}}"#),
            Err(error) => json!({"Err": error.to_string()}).to_string(),
        }
    }

    fn serve(&mut self, request: &str) -> Outcome<Json> {
        let (header, body) = request.split_once('\n').ok_or("the request has no body")?;
        match serde_json::from_str(header)? {
            Request::AddSchema(form) => Ok(self.schemas.add(form, body)?.into()),
            Request::Validate {
                values,
                kubernetes_version,
                controller_rules,
                apply,
                field_manager,
                feature_gates,
                runtime_config,
                admission,
                pod_security,
                references,
            } => {
                let options = Options {
                    records_manifest: true,
                    version: parse_or_default(kubernetes_version)?,
                    feature_gates: parse_or_default(feature_gates)?,
                    runtime_config: parse_or_default(runtime_config)?,
                    apply: parse_or_default(apply)?,
                    field_manager,
                    controller_rules: controller_rules.unwrap_or(true),
                    admission: admission.unwrap_or(pod_security.is_some()),
                    pod_security: pod_security.map(|it| it.parse()).transpose()?,
                    references: references.unwrap_or(false),
                };
                self.validate(&values, body, options)
            }
            Request::ReadYaml => {
                let documents = parse_objects(body)?;
                Ok(documents.iter().map(|it| json!(it.root)).collect())
            }
            Request::WriteYaml => Ok(to_yaml(&parse_json(body)?)?.into()),
        }
    }

    fn validate(&self, entries: &[Entry], body: &str, options: Options) -> Outcome<Json> {
        let mut lines = body.lines();
        let mut next_line = || lines.next().ok_or("the request lacks a value");
        let (mut sent, mut values) = (Vec::new(), Vec::new());
        for entry in entries {
            let subject = match entry.schema {
                Some(number) => self.schemas.get(number)?.clone(),
                None => Subject::Declared,
            };
            let text = next_line()?;
            let root = parse_json(text)?;
            let old = entry.has_old.then(&mut next_line).transpose()?;
            let old = old.map(parse_json).transpose()?;
            sent.push((
                text,
                matches!(subject, Subject::Kind(_) | Subject::ListOf(_)),
            ));
            values.push(Value { subject, root, old });
        }
        let verdicts = check_values(values, options).into_iter().zip(sent);
        let described = verdicts.map(|(issues, (text, has_schema))| {
            if issues.is_empty() {
                return Ok(json!([]));
            }
            // The judge has taken the tree, and issues are placed in the value as it was sent.
            let root = parse_json(text)?;
            let issues = issues.into_iter().map(|it| as_released(it, has_schema));
            Ok(issues.map(|issue| describe(&issue, &root)).collect())
        });
        described.collect::<Outcome<Json>>()
    }
}

fn parse_or_default<T: FromStr + Default>(text: Option<String>) -> Result<T, T::Err> {
    text.map_or(Ok(T::default()), |text| text.parse())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ask(engine: &mut Engine, header: Json, body: impl std::fmt::Display) -> Json {
        serde_json::from_str(&engine.answer(&format!("{header}\n{body}"))).unwrap()
    }

    fn add(engine: &mut Engine, form: Json, body: impl std::fmt::Display) -> Json {
        ask(engine, json!({"addSchema": form}), body)["Ok"].clone()
    }

    fn issues(engine: &mut Engine, schema: &Json, value: Json) -> Json {
        let header = json!({"validate": {"values": [{"schema": schema}]}});
        ask(engine, header, value)["Ok"][0].clone()
    }

    #[test]
    fn an_issue_has_the_servers_path_and_a_pointer_into_the_value() {
        let metadata = json!({"name": "a", "labels": {"a/b": "no spaces"}});
        let item = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata});
        let list = json!({"apiVersion": "v1", "kind": "ConfigMapList", "items": [item]});
        let issue = &issues(&mut Engine::default(), &Json::Null, list)[0];
        assert_eq!(issue["path"], "items[0].metadata.labels");
        assert_eq!(issue["instancePath"], "/items/0/metadata/labels/a~1b");
    }

    #[test]
    fn a_missing_field_is_pointed_at_although_it_is_not_there() {
        let mut engine = Engine::default();
        let schema = json!({"type": "object", "required": ["size"]});
        let number = add(&mut engine, json!("part"), schema);
        let issue = &issues(&mut engine, &number, json!({}))[0];
        assert_eq!(issue["instancePath"], "/size");
        assert_eq!(issue["keyword"], "required");
        assert_eq!(issue["rule"], "required");
    }

    #[test]
    fn an_object_without_a_usable_type_is_reported_as_in_the_first_release() {
        let removed = json!({"apiVersion": "extensions/v1beta1", "kind": "Ingress"});
        let misspelt = json!({"apiVersion": "app/v1", "kind": "Deployment"});
        let cases = [
            (removed, "removed-api", "kind"),
            (misspelt, "missing-schema", "kind"),
            (json!({"apiVersion": "v1"}), "missing-type", "kind"),
            (json!([]), "missing-type", "apiVersion"),
        ];
        for (value, rule, path) in cases {
            let issue = &issues(&mut Engine::default(), &Json::Null, value)[0];
            let keys = ["rule", "path", "instancePath", "reason", "origin"];
            let expected = [rule, path, &format!("/{path}"), "Invalid", "server"];
            assert_eq!(keys.map(|key| issue[key].as_str().unwrap()), expected);
        }
    }

    #[test]
    fn a_nested_type_has_the_schema_at_its_place() {
        let mut engine = Engine::default();
        let port = json!({
            "type": "object",
            "required": ["name", "number"],
            "properties": {"name": {"type": "string"}, "number": {"type": "integer"}},
        });
        let by_name = json!({"type": "object", "additionalProperties": port});
        let groups = json!({"type": "array", "items": by_name});
        let schema = json!({"type": "object", "properties": {"groups": groups}});
        let outer = add(&mut engine, json!("part"), schema);
        let mut faults = |fields: Json| {
            let within = json!({"outer": outer, "path": ["groups", "[]", "{}"], "fields": fields});
            let number = add(&mut engine, json!({"within": within}), "");
            issues(&mut engine, &number, json!({"name": "web"}))
        };
        assert_eq!(faults(Json::Null)[0]["path"], "number");
        assert_eq!(faults(json!(["name"])), json!([]));
    }

    #[test]
    fn each_value_of_a_set_has_its_own_old_value_and_its_own_issues() {
        let map = |name: &str, value: &str| {
            json!({
                "apiVersion": "v1",
                "kind": "ConfigMap",
                "metadata": {"name": name},
                "immutable": true,
                "data": {"key": value},
            })
        };
        let header = json!({"validate": {"values": [{"hasOld": true}, {}]}});
        let body = format!("{}\n{}\n{}", map("a", "2"), map("a", "1"), map("b", "3"));
        let reply = ask(&mut Engine::default(), header, body);
        assert_eq!(reply["Ok"][0][0]["path"], "data");
        assert_eq!(reply["Ok"][1], json!([]));
    }

    #[test]
    fn a_failure_is_a_reply_too() {
        let header = json!({"validate": {"values": [], "kubernetesVersion": "1.2"}});
        let reply = ask(&mut Engine::default(), header, "");
        let message = reply["Err"].as_str().unwrap();
        assert!(message.contains("not a supported Kubernetes version"));
    }
}
