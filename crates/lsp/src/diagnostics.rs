//! Findings as the protocol's diagnostics.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use kubemodel_check::Finding;
use serde_json::{Value, json};

use crate::document::Document;
use crate::uri;

/// The texts that places are in: the open ones, and any other from its file.
pub(crate) struct Texts<'a> {
    open: &'a HashMap<PathBuf, Document>,
    by_name: HashMap<String, Document>,
}

impl<'a> Texts<'a> {
    pub fn new(open: &'a HashMap<PathBuf, Document>) -> Self {
        Self {
            open,
            by_name: HashMap::new(),
        }
    }

    /// The text of the file that reports call `name`.
    pub fn get(&mut self, name: &str) -> &Document {
        self.by_name.entry(name.into()).or_insert_with(|| {
            let path = uri::real(Path::new(name));
            self.open
                .get(&path)
                .cloned()
                .unwrap_or_else(|| Document::read(&path))
        })
    }

    pub fn diagnostic(&mut self, document: &Document, finding: &Finding) -> Value {
        let related = finding.related.iter().filter_map(|it| {
            let other = Some(self.get(&it.place.file.name)).filter(|it| !it.text.is_empty())?;
            let location =
                json!({"uri": other.uri, "range": other.range(other.span_of(&it.place))});
            Some(json!({"location": location, "message": it.label}))
        });
        json!({
            "range": document.range(document.span_of(&finding.place)),
            "severity": if finding.is_error() { 1 } else { 2 },
            "code": finding.rule.id(),
            "source": "kubemodel",
            "message": finding.to_string(),
            "relatedInformation": related.collect::<Vec<_>>(),
        })
    }

    /// The parameters of `publishDiagnostics`. A build may repeat what the text alone has shown.
    pub fn publication<'f>(
        &mut self,
        document: &Document,
        written: &[&'f Finding],
        built: &'f [Finding],
    ) -> Value {
        let mut seen: HashSet<_> = written.iter().map(|it| (it.rule, it.place.start)).collect();
        let built = built
            .iter()
            .filter(|it| seen.insert((it.rule, it.place.start)));
        let diagnostics: Vec<_> = written
            .iter()
            .copied()
            .chain(built)
            .map(|it| self.diagnostic(document, it))
            .collect();
        let mut params = json!({"uri": document.uri, "diagnostics": diagnostics});
        if let Some(version) = document.version {
            params["version"] = version.into();
        }
        params
    }
}
