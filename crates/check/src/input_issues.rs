//! The issues that are about the input itself, not about what a server would say.

use kubemodel_document::{Node, ReadError, ReadErrorKind, Span, Warning, WarningCause};
use kubemodel_validate::{Fix, Issue, Path, Reason, Related, Rule, Severity, Step};

use crate::Failure;

/// An error at the field that `keys` lead to, or else at the start of the object.
fn error_at(object: &Node, keys: &[&str], rule: Rule, reason: Reason, message: String) -> Issue {
    let path = Path(keys.iter().map(|&key| Step::Field(key.into())).collect());
    let span = object.at(keys).unwrap_or(object).span;
    Issue::input(rule, reason, path, span, message)
}

pub(crate) fn as_warning(issue: Issue) -> Issue {
    Issue {
        severity: Severity::Warning,
        ..issue
    }
}

fn warning_at_name(object: &Node, rule: Rule, reason: Reason, message: String) -> Issue {
    as_warning(error_at(
        object,
        &["metadata", "name"],
        rule,
        reason,
        message,
    ))
}

/// `place` says where the earlier copy is: "at line 3 of this stream".
pub(crate) fn duplicate_object(object: &Node, place: &str) -> Issue {
    let message = format!("the same object is already {place}");
    warning_at_name(object, Rule::DUPLICATE_OBJECT, Reason::Duplicate, message)
}

pub(crate) fn ambiguous_old_object(object: &Node) -> Issue {
    let message = "several old objects have this name, so it is checked as a new one".into();
    warning_at_name(object, Rule::AMBIGUOUS_OLD_OBJECT, Reason::Invalid, message)
}

pub(crate) fn without_schema(object: &Node, failure: &Failure) -> Issue {
    let message = failure.message.clone();
    let keys = [failure.field];
    Issue {
        fix: failure.fix.clone(),
        ..error_at(object, &keys, failure.rule, Reason::NotFound, message)
    }
}

/// What is wrong with a document that lacks a usable `apiVersion` or `kind`.
pub(crate) fn without_type(root: &Node) -> Vec<Issue> {
    if root.as_map().is_none() {
        let found = root.kind_name();
        let message = format!("a manifest is a map with apiVersion and kind, not {found}");
        let reason = Reason::TypeInvalid;
        return vec![error_at(root, &[], Rule::MISSING_TYPE, reason, message)];
    }
    let fields = ["apiVersion", "kind"].into_iter();
    fields.filter_map(|field| unusable(root, field)).collect()
}

fn unusable(root: &Node, field: &str) -> Option<Issue> {
    let error = |reason, message| error_at(root, &[field], Rule::MISSING_TYPE, reason, message);
    let required = || error(Reason::Required, "is required".into());
    let Some(value) = root.get(field) else {
        let misspelt = root.entries().iter().find_map(|entry| {
            Some(Issue {
                fix: Some(Fix::nearest(&entry.key, [field])?),
                span: entry.key_span,
                ..required()
            })
        });
        return Some(misspelt.unwrap_or_else(required));
    };
    match value.as_str() {
        Some("") => Some(required()),
        Some(_) => None,
        None if value.is_null() => Some(required()),
        None => {
            let message = format!("must be a string, not {}", value.kind_name());
            Some(error(Reason::TypeInvalid, message))
        }
    }
}

/// What the reader warned of, at the path that it is on.
pub(crate) fn reader_warning(root: &Node, warning: &Warning) -> Issue {
    let (rule, reason, earlier) = match warning.cause {
        WarningCause::DuplicateKey { earlier } => {
            (Rule::DUPLICATE_KEY, Reason::Duplicate, Some(earlier))
        }
        WarningCause::MergeOverwritesKey { earlier } => {
            (Rule::MERGE_OVERWRITES_KEY, Reason::Invalid, Some(earlier))
        }
        WarningCause::NonStringKey => (Rule::NON_STRING_KEY, Reason::Invalid, None),
        WarningCause::TextAfterDocument => (Rule::TEXT_AFTER_DOCUMENT, Reason::Invalid, None),
        WarningCause::InvalidUnicode => (Rule::INVALID_UNICODE, Reason::Invalid, None),
    };
    let lost = earlier.map(|span| Related {
        object: None,
        member: None,
        span,
        label: "this value is lost",
    });
    let path = Path::to(warning.span, root).0;
    as_warning(Issue {
        fix: warning.hint.map(|hint| Fix::Advice(hint.into())),
        related: lost.into_iter().collect(),
        ..Issue::input(rule, reason, path, warning.span, warning.message.clone())
    })
}

/// An error about a whole document or file.
pub(crate) fn about_document(rule: Rule, span: Span, message: String) -> Issue {
    Issue::input(rule, Reason::Invalid, Path::default(), span, message)
}

pub(crate) fn unreadable(error: &ReadError) -> Issue {
    let rule = match error.kind() {
        ReadErrorKind::Syntax => Rule::SYNTAX,
        ReadErrorKind::Template => Rule::UNRENDERED_TEMPLATE,
        ReadErrorKind::Limit => Rule::DOCUMENT_LIMIT,
        ReadErrorKind::Binary | ReadErrorKind::Io => Rule::UNREADABLE_FILE,
    };
    let span = error.place().map_or(Span::NONE, |(_, span)| span);
    Issue {
        fix: error.hint().map(|hint| Fix::Advice(hint.into())),
        ..about_document(rule, span, error.message().into())
    }
}
