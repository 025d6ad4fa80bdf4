//! The report as SARIF 2.1.0, with every property that GitHub's code scanning requires.
//!
//! A SARIF rule is an origin and a reason, such as `server/Required`, and alerts are tracked by it.
//! kubemodel's own rule id stands beside it, in each result's `properties.rule`.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, Write};
use std::path::Path;

use kubemodel_check::{Finding, Place, Resource, Summary};
use kubemodel_validate::{Origin, Reason, Rule};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::json::{self, Array};
use crate::{Annotation, Options, Report, subject};

const OPENING: &str = r#"{
  "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
  "version": "2.1.0",
  "runs": [{"columnKind": "unicodeCodePoints", "results": ["#;

pub(crate) struct Sarif<'a> {
    results: Array<'a>,
    options: Options<'a>,
    /// Each SARIF rule, with those of kubemodel's rules that were reported under it.
    rules: BTreeMap<(Origin, Reason), BTreeSet<Rule>>,
    /// How often each fingerprint has been given out.
    fingerprints: HashMap<u64, usize>,
}

impl<'a> Sarif<'a> {
    pub fn start(out: &'a mut dyn Write, options: Options<'a>) -> io::Result<Self> {
        Ok(Self {
            results: Array::open(out, OPENING)?,
            options,
            rules: BTreeMap::new(),
            fingerprints: HashMap::new(),
        })
    }

    fn result(&mut self, resource: &Resource, finding: &Finding) -> Value {
        let annotation = self.options.annotation(resource, &finding.place);
        let mut result = json!({
            "ruleId": rule_id(finding.origin, finding.reason),
            "level": finding.severity.as_str(),
            "message": {"text": message(resource, finding)},
            "locations": [{"physicalLocation": physical_location(&annotation)}],
            "partialFingerprints": {
                "primaryLocationLineHash": self.fingerprint(&annotation.path, resource, finding),
            },
            "properties": {"rule": finding.rule.id()},
        });
        if !finding.related.is_empty() {
            let related = finding.related.iter().zip(1..).map(|(related, id)| {
                let annotation = self.options.annotation(resource, &related.place);
                json!({
                    "id": id,
                    "physicalLocation": physical_location(&annotation),
                    "message": {"text": related.label},
                })
            });
            result["relatedLocations"] = related.collect();
        }
        if let Some(fix) = fix(finding, &annotation) {
            result["fixes"] = json!([fix]);
        }
        result
    }

    /// It names the finding and not its line, so an alert survives edits and reveals no value.
    fn fingerprint(&mut self, path: &str, resource: &Resource, finding: &Finding) -> String {
        let parts = [
            path,
            &resource.title(),
            finding.rule.id(),
            &finding.path.to_string(),
        ];
        let digest = Sha256::digest(parts.join("\0"));
        let hash = digest[..8]
            .iter()
            .fold(0, |hash, &byte| hash << 8 | u64::from(byte));
        let count = self.fingerprints.entry(hash).or_default();
        *count += 1;
        format!("{hash:016x}:{count}")
    }
}

impl Report for Sarif<'_> {
    fn resource(&mut self, resource: &Resource) -> io::Result<()> {
        for finding in resource.findings.iter().filter(|it| !it.is_repeat) {
            let rules = self.rules.entry((finding.origin, finding.reason));
            rules.or_default().insert(finding.rule);
            let result = self.result(resource, finding);
            self.results.push(&result)?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Summary) -> io::Result<()> {
        let rules: Vec<Value> = self.rules.into_iter().map(descriptor).collect();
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

fn descriptor(((origin, reason), rules): ((Origin, Reason), BTreeSet<Rule>)) -> Value {
    let who = match origin {
        Origin::Server => "The API server would object",
        Origin::Controller => "The resource's controller would object",
        Origin::Input => "The file cannot be taken as written",
    };
    let page = |rule: Rule| format!("### {rule}\n\n{}\n\n{}", rule.summary(), rule.explanation());
    let help = rules.into_iter().map(page).collect::<Vec<_>>().join("\n\n");
    let full = format!(
        "{who}. The message ends with the id of the rule, which `kubemodel rules ID` explains."
    );
    json!({
        "id": rule_id(origin, reason),
        "shortDescription": {"text": format!("{who}: {}", reason.as_str())},
        "fullDescription": {"text": full},
        "help": {"text": help, "markdown": help},
    })
}

fn message(resource: &Resource, finding: &Finding) -> String {
    let text = match subject(resource) {
        subject if subject.is_empty() => finding.to_string(),
        subject => format!("{subject}: {finding}"),
    };
    // Brackets before a parenthesis make a link, and only a link shows a related place.
    let related = finding.related.iter().zip(1..);
    let links: String = related
        .map(|(it, id)| format!("; [{}]({id})", it.label))
        .collect();
    format!("{}{links} [{}]", text.replace("](", "]\\("), finding.rule)
}

fn physical_location(Annotation { path, place }: &Annotation<'_>) -> Value {
    let whole_file = || json!({"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1});
    json!({"artifactLocation": {"uri": uri(path)}, "region": place.map_or_else(whole_file, region)})
}

fn region(Place { start, end, .. }: &Place) -> Value {
    json!({"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column})
}

fn fix(finding: &Finding, annotation: &Annotation<'_>) -> Option<Value> {
    let suggestion = finding.suggestion.as_ref()?;
    let replacement = json!({
        "deletedRegion": region(annotation.place?),
        "insertedContent": {"text": suggestion.replacement.as_ref()?},
    });
    Some(json!({
        "description": {"text": suggestion.hint.replace("](", "]\\(")},
        "artifactChanges": [{"artifactLocation": {"uri": uri(&annotation.path)}, "replacements": [replacement]}],
    }))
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
