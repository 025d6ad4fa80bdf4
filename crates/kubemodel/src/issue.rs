//! What validation finds.

use std::fmt;

use kubemodel_document::Position;
use kubemodel_validate::{self as validator, Path, Rule};
use serde::Serialize;

/// The error of [`Model::validate`](crate::Model::validate): everything that is wrong.
///
/// ```
/// use kubemodel::{k8s::core::v1::ConfigMap, prelude::*};
///
/// let invalid = ConfigMap::named("Settings").validate().unwrap_err();
/// assert_eq!(invalid.issues()[0].path(), "metadata.name");
/// assert!(invalid.to_string().starts_with("ConfigMap Settings is invalid:"));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Invalid {
    title: Option<String>,
    issues: Vec<Issue>,
}

/// One thing that is wrong, and where. It serializes with the names of its methods, as an issue in
/// the command line's JSON report does.
///
/// ```
/// use kubemodel::{k8s::core::v1::ConfigMap, prelude::*};
///
/// let issues = ConfigMap::named("settings").with_label("app", "a b").issues();
/// assert_eq!((issues[0].rule(), issues[0].path()), ("invalid", "metadata.labels"));
/// println!("{}", issues[0].message());
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Issue {
    #[serde(skip_serializing_if = "Option::is_none")]
    object: Option<String>,
    rule: &'static str,
    path: String,
    reason: Reason,
    origin: Origin,
    severity: Severity,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    #[serde(flatten)]
    location: Option<Location>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Location {
    line: usize,
    column: usize,
}

/// Whether an issue makes a value invalid.
///
/// ```
/// # use kubemodel::{Severity, k8s::core::v1::ConfigMap, prelude::*};
/// let issues = ConfigMap::default().issues(); // it has no name
/// assert_eq!(issues[0].severity(), Severity::Error);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// Who would object.
///
/// ```
/// # use kubemodel::{Origin, k8s::core::v1::ConfigMap, prelude::*};
/// let issues = ConfigMap::default().issues(); // it has no name
/// assert_eq!(issues[0].origin(), Origin::Server);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Origin {
    /// The API server.
    Server,
    /// The controller or webhook behind a custom resource.
    Controller,
    /// kubemodel, about the value itself.
    Input,
}

/// The server's word for a kind of error: Kubernetes' [`field.ErrorType`].
///
/// [`field.ErrorType`]: https://pkg.go.dev/k8s.io/apimachinery/pkg/util/validation/field#ErrorType
///
/// ```
/// # use kubemodel::{Reason, k8s::core::v1::ConfigMap, prelude::*};
/// let issues = ConfigMap::default().issues(); // it has no name
/// assert_eq!(issues[0].reason(), Reason::Required);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum Reason {
    /// Something that must be there is not.
    Required,
    /// A rule does not hold.
    Invalid,
    /// The type or format is wrong.
    TypeInvalid,
    /// The value is not among those allowed.
    NotSupported,
    /// The field may not be set here.
    Forbidden,
    /// The value is there twice.
    Duplicate,
    /// What the value names does not exist.
    NotFound,
    /// The string is over its limit.
    TooLong,
    /// The list or map is over its limit.
    TooMany,
    /// The schema does not declare the field.
    UnknownField,
}

impl Invalid {
    /// `Ok` unless one of `issues` is an error.
    pub(crate) fn check(
        issues: Vec<Issue>,
        title: impl FnOnce() -> Option<String>,
    ) -> Result<(), Self> {
        if issues.iter().any(Issue::is_error) {
            let title = title();
            Err(Self { title, issues })
        } else {
            Ok(())
        }
    }

    /// The errors, of which there is at least one, and any warnings.
    pub fn issues(&self) -> &[Issue] {
        &self.issues
    }
}

impl Issue {
    pub(crate) fn found(issue: validator::Issue, position: Option<Position>) -> Self {
        // A model's type is fixed, so no field of it is wrong if that type has no schema.
        let lacks_schema =
            [Rule::MISSING_SCHEMA, Rule::REMOVED_API, Rule::UNSERVED_API].contains(&issue.rule);
        let (path, reason) = match &issue.path.0[..] {
            [object @ .., _] if lacks_schema => (Path(object.into()), Reason::Invalid),
            _ => (issue.path, Reason::of(issue.reason)),
        };
        Self {
            object: None,
            location: position.map(|Position { line, column }| Location { line, column }),
            rule: issue.rule.id(),
            path: path.to_string(),
            reason,
            origin: match issue.origin {
                validator::Origin::Server => Origin::Server,
                validator::Origin::Controller => Origin::Controller,
                validator::Origin::Input => Origin::Input,
            },
            severity: match issue.severity {
                validator::Severity::Error => Severity::Error,
                validator::Severity::Warning => Severity::Warning,
            },
            hint: issue.fix.map(|fix| fix.hint(None)),
            message: issue.message,
        }
    }

    /// The value could not be judged, which must not pass for valid.
    pub(crate) fn unjudged(error: &crate::Error) -> Self {
        Self {
            object: None,
            location: None,
            rule: Rule::UNUSABLE_MODEL.id(),
            path: error.path().to_owned(),
            reason: Reason::Invalid,
            origin: Origin::Input,
            severity: Severity::Error,
            message: error.message().to_owned(),
            hint: None,
        }
    }

    pub(crate) fn in_object(self, object: Option<String>) -> Self {
        Self { object, ..self }
    }

    /// In a [`Bundle`](crate::Bundle), the object that it is in, as `Deployment shop/web`.
    pub fn object(&self) -> Option<&str> {
        self.object.as_deref()
    }

    /// Its line, counted from 1, in an [`Untyped`](crate::Untyped) or a [`Bundle`](crate::Bundle)
    /// that was read from text.
    pub fn line(&self) -> Option<usize> {
        self.location.map(|location| location.line)
    }

    /// Its column on that line, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.location.map(|location| location.column)
    }

    /// The stable id of the rule that found it, such as `unknown-field`. `kubemodel rules ID`
    /// explains it.
    pub fn rule(&self) -> &str {
        self.rule
    }

    /// The field as the server names it, from the value that was validated: `spec.ports[0].name`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The kind of error.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// Who would object.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Whether it makes the value invalid.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// What is wrong, as a phrase that follows the path. Its wording may change.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// A suggested fix.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }
}

/// Issues are equal wherever their objects were written.
impl PartialEq for Issue {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|it| {
            let words = (&it.object, &it.path, &it.message, &it.hint);
            (words, it.rule, it.reason, it.origin, it.severity)
        });
        ours == theirs
    }
}

impl Eq for Issue {}

impl Reason {
    fn of(reason: validator::Reason) -> Self {
        match reason {
            validator::Reason::Required => Self::Required,
            validator::Reason::Invalid => Self::Invalid,
            validator::Reason::TypeInvalid => Self::TypeInvalid,
            validator::Reason::NotSupported => Self::NotSupported,
            validator::Reason::Forbidden => Self::Forbidden,
            validator::Reason::Duplicate => Self::Duplicate,
            validator::Reason::NotFound => Self::NotFound,
            validator::Reason::TooLong => Self::TooLong,
            validator::Reason::TooMany => Self::TooMany,
            validator::Reason::UnknownField => Self::UnknownField,
        }
    }
}

impl fmt::Display for Issue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_error() {
            formatter.write_str("warning: ")?;
        }
        if let Some(object) = &self.object {
            write!(formatter, "{object}: ")?;
        }
        if !self.path.is_empty() {
            write!(formatter, "{}: ", self.path)?;
        }
        formatter.write_str(&self.message)?;
        self.hint
            .iter()
            .try_for_each(|hint| write!(formatter, "; {hint}"))
    }
}

/// A line that names the object, and one for each issue.
impl fmt::Display for Invalid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{} is invalid:",
            self.title.as_deref().unwrap_or("The value")
        )?;
        self.issues.iter().try_for_each(|issue| {
            write!(formatter, "\n  {issue}")?;
            match issue.location.filter(|_| issue.object.is_some()) {
                Some(Location { line, column }) => {
                    write!(formatter, " (line {line}, column {column})")
                }
                None => Ok(()),
            }
        })
    }
}

impl fmt::Debug for Invalid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Invalid {}
