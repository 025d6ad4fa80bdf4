//! The verdict on one document, in the form that every report takes.

use std::sync::Arc;

use kubemodel_document::{Position, Text};

use crate::{File, Finding};

/// One object, or one file or document that is not an object, and the verdict on it.
#[derive(Clone, Debug)]
pub struct Resource {
    /// The file that it is in.
    pub file: Arc<File>,
    /// Where it starts.
    pub position: Position,
    /// The Helm template that it was rendered from.
    pub template: Option<String>,
    /// The root that it was built for.
    pub root: Option<String>,
    /// Its `apiVersion`. This and the next three are empty where it has none.
    pub api_version: Text,
    /// Its `kind`.
    pub kind: Text,
    /// Its namespace.
    pub namespace: Text,
    /// Its name, or else its `generateName`.
    pub name: Text,
    /// The verdict.
    pub status: Status,
    /// Why it was skipped, or was checked only in part.
    pub note: Option<String>,
    /// What is wrong, in the order of the text.
    pub findings: Vec<Finding>,
    /// How many more findings were ignored.
    pub ignored: usize,
    /// Whether it is an object that was skipped because the user asked.
    pub is_skipped_on_request: bool,
    /// Whether it is a Helm template that was skipped, and so stands for unchecked objects.
    pub is_unrendered_template: bool,
    /// Whether it is a root that was not rendered, and so stands for unchecked objects.
    pub is_unrendered_root: bool,
    /// Whether an error was withheld, as a kustomization can set its field.
    pub awaits_rendering: bool,
    /// How many more findings the old side had too.
    pub known: usize,
}

/// The verdict on a [`Resource`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has no errors.
    Valid,
    /// It has errors.
    Invalid,
    /// It was not checked, and that is no error.
    Skipped,
    /// It could not be checked: it does not parse, or has no schema.
    Error,
}

impl Resource {
    /// A valid resource with no name, at this position.
    pub fn at(file: &Arc<File>, position: Position) -> Self {
        Self {
            file: Arc::clone(file),
            position,
            template: None,
            root: None,
            api_version: Text::default(),
            kind: Text::default(),
            namespace: Text::default(),
            name: Text::default(),
            status: Status::Valid,
            note: None,
            findings: Vec::new(),
            ignored: 0,
            is_skipped_on_request: false,
            is_unrendered_template: false,
            is_unrendered_root: false,
            awaits_rendering: false,
            known: 0,
        }
    }

    /// The same resource, skipped for this reason.
    #[must_use]
    pub fn skipped(self, reason: &str) -> Self {
        Self {
            status: Status::Skipped,
            note: Some(reason.into()),
            ..self
        }
    }

    /// The same resource, which could not be checked.
    #[must_use]
    pub fn failed(self) -> Self {
        Self {
            status: Status::Error,
            ..self
        }
    }

    /// Orders the findings, and makes the status agree with them.
    #[must_use]
    pub fn settle(mut self) -> Self {
        self.findings.sort_by_key(|finding| finding.place.start);
        match (self.status, self.findings.iter().any(Finding::is_error)) {
            (Status::Valid, true) => self.status = Status::Invalid,
            (Status::Invalid, false) => self.status = Status::Valid,
            // To ignore the reason why it could not be checked does not make it valid.
            (Status::Error, false) => {
                self = self.skipped("it cannot be checked, and the error is ignored");
                self.is_skipped_on_request = true;
            }
            _ => {}
        }
        self
    }

    /// Whether it fails the check.
    pub fn is_failure(&self) -> bool {
        matches!(self.status, Status::Invalid | Status::Error)
    }

    /// Its status as a test, which a warning fails if warnings are denied.
    pub fn status_if(&self, deny_warnings: bool) -> Status {
        match deny_warnings && !self.is_failure() && !self.findings.is_empty() {
            true => Status::Invalid,
            false => self.status,
        }
    }

    /// Its name, after its namespace if it has one: `shop/web`.
    pub fn qualified_name(&self) -> String {
        let slash = if self.namespace.is_empty() { "" } else { "/" };
        format!("{}{slash}{}", self.namespace, self.name)
    }

    /// Its kind and name, as in `Deployment shop/web`; empty if it is not an object.
    pub fn title(&self) -> String {
        let title = format!("{} {}", self.kind, self.qualified_name());
        title.trim().to_owned()
    }
}

impl Status {
    /// The word for it in reports.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Valid => "valid",
            Self::Invalid => "invalid",
            Self::Skipped => "skipped",
            Self::Error => "error",
        }
    }
}
