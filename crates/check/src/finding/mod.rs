//! The one form in which every report and every editor gets what is wrong.

mod excerpt;

use std::fmt;
use std::sync::Arc;

use kubemodel_document::{Position, Source, Span};
use kubemodel_validate::{Issue, Origin, Path, Reason, Rule, Severity};

use crate::File;
use crate::secrets::Redaction;
pub use excerpt::Excerpt;

/// An issue, placed in its file. Nothing in it is a Secret's value.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The check that found it.
    pub rule: Rule,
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
    /// The text that is wrong.
    pub place: Place,
    /// Where its path is written: above `place` if the server names a whole map for one entry.
    pub path_position: Position,
    /// Other places that explain it.
    pub related: Vec<RelatedPlace>,
    /// A suggested fix.
    pub suggestion: Option<Suggestion>,
    /// Whether another root's build has already had it at this place.
    pub is_repeat: bool,
}

/// A range of text in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The file.
    pub file: Arc<File>,
    /// The first character.
    pub start: Position,
    /// The position just past the last character.
    pub end: Position,
    /// The same range in the text of its document.
    pub span: Span,
    /// The line that it starts on, where that may be shown.
    pub excerpt: Option<Excerpt>,
}

/// A place that explains a [`Finding`], such as the first use of a repeated name.
#[derive(Clone, Debug)]
pub struct RelatedPlace {
    /// What is there.
    pub label: &'static str,
    /// Where it is, in any file.
    pub place: Place,
}

/// A suggested fix, for people and for programs.
#[derive(Clone, Debug)]
pub struct Suggestion {
    /// The fix in words.
    pub hint: String,
    /// The text to put in the finding's place, if the fix is that simple.
    pub replacement: Option<String>,
}

impl Place {
    /// A position with no extent and no excerpt.
    pub fn at(file: &Arc<File>, position: Position) -> Self {
        Self {
            file: Arc::clone(file),
            start: position,
            end: position,
            span: Span::NONE,
            excerpt: None,
        }
    }

    /// `span` of a document, with its line unless the document may be a Secret's.
    pub fn in_source(file: &Arc<File>, source: &Source, span: Span) -> Self {
        let is_shown = Redaction::of(file, source.text(), |_| true).is_none();
        Self::of_span(file, source, span, is_shown)
    }

    pub(crate) fn of_span(file: &Arc<File>, source: &Source, span: Span, is_shown: bool) -> Self {
        Self {
            file: Arc::clone(file),
            start: source.position(span),
            end: source.end_position(span),
            span,
            excerpt: Excerpt::of(source.text(), span).filter(|_| is_shown),
        }
    }
}

impl Finding {
    /// `issue` at `place`, with its fix in words only, and without its related places.
    pub fn at(place: Place, issue: Issue) -> Self {
        Self {
            rule: issue.rule,
            severity: issue.severity,
            origin: issue.origin,
            path: issue.path,
            reason: issue.reason,
            message: issue.message,
            path_position: place.start,
            place,
            related: Vec::new(),
            is_repeat: false,
            suggestion: issue.fix.map(|fix| Suggestion {
                hint: fix.hint(None),
                replacement: None,
            }),
        }
    }

    /// Whether this makes the object invalid.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The suggested fix, in words.
    pub fn hint(&self) -> Option<&str> {
        Some(&self.suggestion.as_ref()?.hint)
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
        match self.hint() {
            Some(hint) => write!(formatter, " ({hint})"),
            None => Ok(()),
        }
    }
}
