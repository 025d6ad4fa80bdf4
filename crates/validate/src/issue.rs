//! One thing that is wrong with an object.

use kubemodel_document::Span;

use crate::rules::Warning;
use crate::{Fix, ObjectKey, Path, Rule};

/// One thing that is wrong, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Issue {
    /// The check that found it.
    pub rule: Rule,
    /// Whether it makes the object invalid.
    pub severity: Severity,
    /// Who would object.
    pub origin: Origin,
    /// The field, as the server names it, which is not always as the manifest does.
    pub path: Path,
    /// The server's name for this type of error.
    pub reason: Reason,
    /// What is wrong, as a lower-case phrase that follows the path. Never a Secret's value.
    pub message: String,
    /// A suggested fix.
    pub fix: Option<Fix>,
    /// The text to mark: the value, or else the key of the nearest thing around it.
    pub span: Span,
    /// Other places that explain it.
    pub related: Vec<Related>,
}

/// Another place that explains an [`Issue`], such as the first use of a repeated name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Related {
    /// The object that it is in, unless that is the issue's own.
    pub object: Option<ObjectKey>,
    /// Or else the number of the object of the [`Cluster`](crate::Cluster) that it is in.
    pub member: Option<usize>,
    /// The text to mark, in that object.
    pub span: Span,
    /// What is there, as a lower-case phrase that quotes no value: "first used here".
    pub label: &'static str,
}

/// Whether an issue makes an object invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// Who would object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    /// kube-apiserver.
    Server,
    /// The controller or webhook behind a custom resource.
    Controller,
    /// kubemodel, about the input itself.
    Input,
}

/// The server's name for a type of error: its cause type without the `FieldValue`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reason {
    /// A value is missing.
    Required,
    /// A value breaks a rule.
    Invalid,
    /// A value is of the wrong type or format.
    TypeInvalid,
    /// A value is none of those allowed.
    NotSupported,
    /// A value may not be given here.
    Forbidden,
    /// A value must be unique and is not.
    Duplicate,
    /// A value names something that does not exist.
    NotFound,
    /// A string is too long.
    TooLong,
    /// A list or map has too many entries.
    TooMany,
    /// The schema has no such field.
    UnknownField,
}

impl Issue {
    /// An error that kubemodel itself finds in the input.
    pub fn input(rule: Rule, reason: Reason, path: Path, span: Span, message: String) -> Self {
        Self {
            rule,
            severity: Severity::Error,
            origin: Origin::Input,
            path,
            reason,
            message,
            fix: None,
            span,
            related: Vec::new(),
        }
    }

    /// Makes an error a warning under `rule`. A warning keeps its own rule.
    pub(crate) fn downgrade(&mut self, rule: Warning) {
        if self.is_error() {
            (self.severity, self.rule) = (Severity::Warning, rule.into());
        }
    }

    /// Whether this makes the object invalid.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

macro_rules! impl_as_str {
    ($($name:ident { $($variant:ident => $text:literal),* $(,)? })*) => {$(
        impl $name {
            /// The word for it in reports.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text),*
                }
            }
        }
    )*};
}

impl_as_str! {
    Severity { Error => "error", Warning => "warning" }
    Origin { Server => "server", Controller => "controller", Input => "input" }
    Reason {
        Required => "Required",
        Invalid => "Invalid",
        TypeInvalid => "TypeInvalid",
        NotSupported => "NotSupported",
        Forbidden => "Forbidden",
        Duplicate => "Duplicate",
        NotFound => "NotFound",
        TooLong => "TooLong",
        TooMany => "TooMany",
        UnknownField => "UnknownField",
    }
}
