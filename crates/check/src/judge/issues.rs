//! The issues that are about the input, not about what a server would say.

use kubemodel_document::{Node, Span};
use kubemodel_validate::{Fix, Issue, Origin, Path, Reason, Severity, Step};

fn issue(severity: Severity, reason: Reason, keys: &[&str], message: String, span: Span) -> Issue {
    Issue {
        severity,
        origin: Origin::Input,
        path: Path(keys.iter().map(|&key| Step::Field(key.into())).collect()),
        reason,
        message,
        rule: kubemodel_validate::Rule::INVALID,
        related: Vec::new(),
        fix: None,
        span,
    }
}

fn span_at(object: &Node, keys: &[&str]) -> Span {
    object.at(keys).unwrap_or(object).span
}

fn about_name(object: &Node, reason: Reason, message: String) -> Issue {
    let keys = ["metadata", "name"];
    issue(
        Severity::Warning,
        reason,
        &keys,
        message,
        span_at(object, &keys),
    )
}

pub(super) fn repeated(object: &Node, earlier_line: usize) -> Issue {
    let message = format!("the same object is already at line {earlier_line} of this stream");
    about_name(object, Reason::Duplicate, message)
}

pub(super) fn ambiguous(object: &Node) -> Issue {
    let message = "several old objects have this name, so it is checked as a new one";
    about_name(object, Reason::Invalid, message.into())
}

pub(super) fn without_schema(
    object: &Node,
    field: &str,
    message: &str,
    hint: Option<&str>,
) -> Issue {
    let span = span_at(object, &[field]);
    Issue {
        fix: hint.map(|hint| Fix::Advice(hint.into())),
        ..issue(
            Severity::Error,
            Reason::NotFound,
            &[field],
            message.into(),
            span,
        )
    }
}

/// What is wrong with a document that lacks a usable `apiVersion` or `kind`.
pub(super) fn without_type(root: &Node) -> Vec<Issue> {
    let error =
        |reason, keys: &[&str], message, span| issue(Severity::Error, reason, keys, message, span);
    if root.as_map().is_none() {
        let message = format!(
            "a manifest is a map with apiVersion and kind, not {}",
            root.kind_name()
        );
        return vec![error(Reason::TypeInvalid, &[], message, root.span)];
    }
    let fault = |field: &str| match root.get(field) {
        Some(value) if value.as_str().is_some_and(|text| !text.is_empty()) => None,
        Some(value) if value.as_str().is_none() && !value.is_null() => {
            let message = format!("must be a string, not {}", value.kind_name());
            Some(error(Reason::TypeInvalid, &[field], message, value.span))
        }
        empty => {
            let misspelt = root.entries().iter().find_map(|entry| {
                Some((
                    entry.key_span,
                    Fix::nearest(&entry.key, [field]).filter(|_| empty.is_none())?,
                ))
            });
            let (span, hint) = misspelt.unzip();
            let span = span.unwrap_or(empty.unwrap_or(root).span);
            Some(Issue {
                fix: hint,
                ..error(Reason::Required, &[field], "is required".into(), span)
            })
        }
    };
    ["apiVersion", "kind"]
        .into_iter()
        .filter_map(fault)
        .collect()
}
