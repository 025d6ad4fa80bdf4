//! What a check says about one document, in the form that every report takes.

mod excerpt;
mod scene;

use std::fmt;

use kubemodel_document::{Document, Position, ReadError, Text};
use kubemodel_validate::{Origin, Path, Reason, Severity};

use crate::input::Input;
pub use excerpt::Excerpt;
pub(crate) use scene::Scene;

/// One object, or one file or document that is not an object, and the verdict on it.
#[derive(Clone, Debug)]
pub struct Resource {
    /// The file, as it was named or found; `stdin` for standard input.
    pub file: String,
    /// Where it starts.
    pub position: Position,
    /// The Helm template that it was rendered from.
    pub template: Option<String>,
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
}

/// The verdict on a [`Resource`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has no errors.
    Valid,
    /// It has errors.
    Invalid,
    /// It was not checked, and need not be.
    Skipped,
    /// It could not be checked: it does not parse, or has no schema.
    Error,
}

/// An issue, placed in its file. Nothing in it is a Secret's value.
#[derive(Clone, Debug)]
pub struct Finding {
    /// Whether it makes the object invalid.
    pub severity: Severity,
    /// Who would object.
    pub origin: Origin,
    /// The field; empty if it is about the whole document.
    pub path: Path,
    /// The server's word for this sort of fault.
    pub reason: Reason,
    /// What is wrong.
    pub message: String,
    /// What may mend it.
    pub hint: Option<String>,
    /// Where it is.
    pub position: Position,
    /// Where its path is written: above `position` if the server names a whole map for one entry.
    pub path_position: Position,
    /// The line that it is on, where that may be shown.
    pub excerpt: Option<Excerpt>,
}

/// The counts of a whole check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the first four count each `Status`")]
pub struct Summary {
    pub valid: usize,
    pub invalid: usize,
    pub skipped: usize,
    pub errors: usize,
    /// The findings that are warnings.
    pub warnings: usize,
    /// The objects that hold values which are filled in later.
    pub checked_in_part: usize,
    /// The objects that were skipped because the user asked.
    pub excused: usize,
}

impl Resource {
    pub(crate) fn at(input: &Input, position: Position) -> Self {
        Self {
            file: input.name(),
            position,
            template: None,
            api_version: Text::default(),
            kind: Text::default(),
            namespace: Text::default(),
            name: Text::default(),
            status: Status::Valid,
            note: None,
            findings: Vec::new(),
        }
    }

    pub(crate) fn of(input: &Input, document: &Document) -> Self {
        let text = |keys: &[&str]| document.root.str_at(keys).map(Text::from);
        let name = text(&["metadata", "name"]).or_else(|| text(&["metadata", "generateName"]));
        Self {
            template: helm_template(document.text()),
            api_version: text(&["apiVersion"]).unwrap_or_default(),
            kind: text(&["kind"]).unwrap_or_default(),
            namespace: text(&["metadata", "namespace"]).unwrap_or_default(),
            name: name.unwrap_or_default(),
            ..Self::at(input, document.position(document.root.span))
        }
    }

    pub(crate) fn unreadable(input: &Input, error: &ReadError) -> Self {
        let mut resource = Self::at(input, error.position()).failed(error.message(), error.hint());
        if let Some((source, span)) = error.place() {
            resource.template = helm_template(source.text());
            // Without a tree there is no telling which lines are a Secret's.
            if !input.mentions_secrets.is_raised() {
                resource.findings[0].excerpt = Excerpt::of(source.text(), span);
            }
        }
        resource
    }

    pub(crate) fn skipped(self, reason: &str) -> Self {
        Self {
            status: Status::Skipped,
            note: Some(reason.into()),
            ..self
        }
    }

    pub(crate) fn failed(self, message: impl Into<String>, hint: Option<&str>) -> Self {
        let finding = Finding {
            severity: Severity::Error,
            origin: Origin::Input,
            path: Path::default(),
            reason: Reason::Invalid,
            message: message.into(),
            hint: hint.map(String::from),
            position: self.position,
            path_position: self.position,
            excerpt: None,
        };
        self.unjudged(vec![finding])
    }

    pub(crate) fn unjudged(self, findings: Vec<Finding>) -> Self {
        Self {
            status: Status::Error,
            ..self.judged(findings)
        }
    }

    pub(crate) fn judged(self, mut findings: Vec<Finding>) -> Self {
        findings.sort_by_key(|finding| finding.position);
        let is_invalid = findings.iter().any(Finding::is_error);
        Self {
            status: if is_invalid {
                Status::Invalid
            } else {
                Status::Valid
            },
            findings,
            ..self
        }
    }

    /// Whether it fails the check.
    pub fn is_failure(&self) -> bool {
        matches!(self.status, Status::Invalid | Status::Error)
    }

    /// Its name, after its namespace if it has one: `shop/web`.
    pub fn qualified_name(&self) -> String {
        let slash = if self.namespace.is_empty() { "" } else { "/" };
        format!("{}{slash}{}", self.namespace, self.name)
    }

    /// Its kind and name, as in `Deployment shop/web`; empty if it is not an object.
    pub fn title(&self) -> String {
        format!("{} {}", self.kind, self.qualified_name())
            .trim()
            .to_owned()
    }
}

/// `helm template` puts `# Source: PATH` above each document.
fn helm_template(text: &str) -> Option<String> {
    const HEADER_BYTES: usize = 1024;
    let above = |line: &&str| line.starts_with('#') || line.trim().is_empty();
    let top = &text[..text.floor_char_boundary(HEADER_BYTES)];
    let mut comments = top.lines().take_while(above);
    comments.find_map(|line| Some(line.strip_prefix("# Source: ")?.trim().to_owned()))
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

impl Finding {
    /// Whether this makes the object invalid.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The path and the message.
    pub fn headline(&self) -> String {
        match self.path.0.is_empty() {
            true => self.message.clone(),
            false => format!("{}: {}", self.path, self.message),
        }
    }
}

/// The path, the message and the hint, on one line.
impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.headline())?;
        match &self.hint {
            Some(hint) => write!(formatter, " ({hint})"),
            None => Ok(()),
        }
    }
}

impl Summary {
    /// Counts one more resource.
    pub fn count(&mut self, resource: &Resource) {
        *match resource.status {
            Status::Valid => &mut self.valid,
            Status::Invalid => &mut self.invalid,
            Status::Skipped => &mut self.skipped,
            Status::Error => &mut self.errors,
        } += 1;
        let warnings = resource
            .findings
            .iter()
            .filter(|finding| !finding.is_error());
        self.warnings += warnings.count();
        self.checked_in_part +=
            usize::from(resource.status != Status::Skipped && resource.note.is_some());
    }

    /// The resources of every status.
    pub fn total(&self) -> usize {
        self.valid + self.invalid + self.skipped + self.errors
    }

    /// Whether the input had no manifest at all.
    pub fn is_empty(&self) -> bool {
        self.valid + self.invalid + self.errors + self.excused == 0
    }

    /// Whether anything is invalid or could not be checked.
    pub fn has_failures(&self) -> bool {
        self.invalid + self.errors > 0
    }
}
