//! The same questions, put to a real API server.

mod costs;
mod strings;
mod verdicts;

use std::collections::BTreeMap;

use kubemodel_testbed::{ApiServer, Reply};
use serde_json::{Map, Value, json};

use crate::table::Setting;

/// A server that is asked about many schemas at once: each is one field, `f0`, `f1`, of a CRD.
struct Oracle {
    server: ApiServer,
    kinds: usize,
}

/// The server's complaints, by the path that they are about.
struct Causes(BTreeMap<String, String>);

impl Causes {
    fn of(reply: &Reply) -> Self {
        let causes = reply.body["details"]["causes"]
            .as_array()
            .cloned()
            .unwrap_or_default();
        assert!(reply.is_success() || !causes.is_empty(), "{}", reply.body);
        let mut by_path = BTreeMap::<String, String>::new();
        for cause in causes {
            let text = |key: &str| cause[key].as_str().unwrap_or_default().to_owned();
            by_path
                .entry(text("field"))
                .or_default()
                .push_str(&text("message"));
        }
        Self(by_path)
    }

    fn about(&self, path: &str) -> Option<&str> {
        self.0.get(path).map(String::as_str)
    }
}

fn numbered(values: impl IntoIterator<Item = (usize, Value)>) -> Map<String, Value> {
    values
        .into_iter()
        .map(|(index, value)| (format!("f{index}"), value))
        .collect()
}

fn with_rule(setting: &Setting, rule: &str) -> Value {
    let mut schema = json!(setting.written_schema);
    schema["x-kubernetes-validations"] = json!([{"rule": rule, "message": "is false"}]);
    schema
}

impl Oracle {
    fn start() -> Self {
        Self {
            server: ApiServer::start(),
            kinds: 0,
        }
    }

    fn crd(&self, fields: &[Value]) -> Value {
        let group = format!("g{}.example.com", self.kinds);
        let schema =
            json!({"type": "object", "properties": numbered(fields.iter().cloned().enumerate())});
        json!({
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": format!("probes.{group}")},
            "spec": {
                "group": group,
                "scope": "Cluster",
                "names": {"kind": "Probe", "plural": "probes"},
                "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}}],
            },
        })
    }

    /// What the server has against the rule at `path` in each field, if anything.
    fn objections(&mut self, fields: &[Value], path: &str) -> Vec<Option<String>> {
        self.kinds += 1;
        let address = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions?dryRun=All";
        let causes = Causes::of(
            &self
                .server
                .request("POST", address, Some(&self.crd(fields))),
        );
        let rule = |index| {
            format!(
                "spec.validation.openAPIV3Schema.properties[f{index}]{path}.x-kubernetes-validations[0].rule"
            )
        };
        (0..fields.len())
            .map(|index| causes.about(&rule(index)).map(str::to_owned))
            .collect()
    }

    fn install(&mut self, fields: &[Value]) {
        self.kinds += 1;
        self.server.install(&self.crd(fields));
    }

    /// Offers an object of the kind last installed, which has only the field at `index`.
    fn offer(&self, index: usize, value: Value) -> Causes {
        let version = format!("g{}.example.com/v1", self.kinds);
        let object = json!({"apiVersion": version, "kind": "Probe", "metadata": {"name": "a"}, format!("f{index}"): value});
        Causes::of(&self.server.request(
            "POST",
            &format!("/apis/{version}/probes?dryRun=All"),
            Some(&object),
        ))
    }
}
