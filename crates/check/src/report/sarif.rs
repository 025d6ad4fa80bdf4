//! The report as SARIF 2.1.0, for code scanning. A rule is an origin and a reason.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use kubemodel_validate::{Origin, Reason};
use serde_json::{Value, json};

use super::json::{self, Array};
use super::{Report, subject};
use crate::{Finding, Resource, Summary};

const OPENING: &str = r#"{
  "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
  "version": "2.1.0",
  "runs": [{"columnKind": "unicodeCodePoints", "results": ["#;

pub(super) struct Sarif<'a> {
    results: Array<'a>,
    rules: BTreeSet<(Origin, Reason)>,
}

impl<'a> Sarif<'a> {
    pub fn start(out: &'a mut dyn Write) -> io::Result<Self> {
        Ok(Self {
            results: Array::open(out, OPENING)?,
            rules: BTreeSet::new(),
        })
    }
}

impl Report for Sarif<'_> {
    fn resource(&mut self, resource: &Resource) -> io::Result<()> {
        for finding in &resource.findings {
            self.rules.insert((finding.origin, finding.reason));
            self.results.push(&result(resource, finding))?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Summary) -> io::Result<()> {
        let rules: Vec<Value> = self.rules.into_iter().map(rule).collect();
        let driver =
            json!({"name": "kubemodel", "version": env!("CARGO_PKG_VERSION"), "rules": rules});
        let out = self.results.close()?;
        write!(out, ", \"tool\": ")?;
        json::write(out, &json!({"driver": driver}))?;
        writeln!(out, "}}]\n}}")
    }
}

fn rule_id(origin: Origin, reason: Reason) -> String {
    format!("{}/{}", origin.as_str(), reason.as_str())
}

fn rule((origin, reason): (Origin, Reason)) -> Value {
    let who = match origin {
        Origin::Server => "The API server would object",
        Origin::Controller => "The resource's controller would object",
        Origin::Input => "The file cannot be taken as written",
    };
    let text = format!("{who}: {}", reason.as_str());
    json!({"id": rule_id(origin, reason), "shortDescription": {"text": text}})
}

fn result(resource: &Resource, finding: &Finding) -> Value {
    let text = match subject(resource) {
        subject if subject.is_empty() => finding.to_string(),
        subject => format!("{subject}: {finding}"),
    };
    // In a SARIF message, brackets before a parenthesis make a link.
    let text = text.replace("](", "]\\(");
    json!({
        "ruleId": rule_id(finding.origin, finding.reason),
        "level": finding.severity.as_str(),
        "message": {"text": text},
        "locations": [{"physicalLocation": {
            "artifactLocation": {"uri": uri(&resource.file)},
            "region": {"startLine": finding.position.line, "startColumn": finding.position.column},
        }}],
    })
}

fn uri(file: &str) -> String {
    let mut uri = String::new();
    if Path::new(file).is_absolute() {
        uri += if file.starts_with('/') {
            "file://"
        } else {
            "file:///"
        };
    }
    for byte in file.bytes() {
        match byte {
            _ if std::path::is_separator(char::from(byte)) => uri.push('/'),
            b'-' | b'.' | b'_' | b'~' => uri.push(char::from(byte)),
            _ if byte.is_ascii_alphanumeric() => uri.push(char::from(byte)),
            _ => uri += &format!("%{byte:02X}"),
        }
    }
    uri
}
