//! One thing that is wrong with an object.

use kubemodel_document::Span;
use kubemodel_schema::nearest;

use crate::Path;

/// One thing that is wrong, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Issue {
    /// Whether it makes the object invalid.
    pub severity: Severity,
    /// Who would object.
    pub origin: Origin,
    /// The field, as the server names it, which is not always as the manifest does.
    pub path: Path,
    /// The server's word for this sort of fault.
    pub reason: Reason,
    /// What is wrong, as a lower-case phrase that follows the path. Never a Secret's value.
    pub message: String,
    /// What may mend it.
    pub hint: Option<Hint>,
    /// The text to mark: the value, or else the key of the nearest thing around it.
    pub span: Span,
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

/// The server's word for a sort of fault: its cause type without the `FieldValue`.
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

/// What may mend an issue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// A name close to the one written.
    DidYouMean(String),
    /// A string is wanted, and the text was read as this instead: "a boolean".
    Quote(&'static str),
    /// Anything else.
    Advice(String),
}

impl Issue {
    /// Whether this makes the object invalid.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Hint {
    /// The nearest of `names` to `written`, if one is near enough to be what was meant.
    pub fn nearest<'n>(written: &str, names: impl IntoIterator<Item = &'n str>) -> Option<Self> {
        nearest(written, names).map(|name| Self::DidYouMean(name.to_owned()))
    }

    /// The hint in words. `written` is the marked text, where it is known and may be shown.
    pub fn text(&self, written: Option<&str>) -> String {
        match (self, written) {
            (Self::DidYouMean(name), _) => format!("did you mean `{name}`?"),
            (Self::Quote(read_as), Some(text)) => format!("`{text}` is {read_as} here: quote it"),
            (Self::Quote(read_as), None) => format!("the value is {read_as} here: quote it"),
            (Self::Advice(advice), _) => advice.clone(),
        }
    }
}

macro_rules! spelt {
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

spelt! {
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
