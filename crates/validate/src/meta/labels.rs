//! Labels, annotations and label selectors.
//!
//! Matches `ValidateLabels` and `ValidateLabelSelector` in
//! `k8s.io/apimachinery/pkg/apis/meta/v1/validation`, and `ValidateAnnotations` in
//! `k8s.io/apimachinery/pkg/api/validation`.

use kubemodel_document::Node;
use kubemodel_formats::names::{label_value, qualified_name};

use crate::Reason;
use crate::field::{Field, MapIndex};
use crate::messages::Quoted;

pub(crate) const ANNOTATION_BYTES: usize = 256 * 1024;

/// The server reports a bad key or value at the path of the whole map.
pub(crate) fn check_labels(labels: Field<'_>) {
    for (_, label) in labels.entries() {
        label.as_key().reported_as(labels).format(qualified_name);
        label.reported_as(labels).format(label_value);
    }
}

pub(crate) fn check_annotations(annotations: Field<'_>) {
    let mut bytes = 0;
    for (key, value) in annotations.entries() {
        bytes += key.len() + value.len();
        if qualified_name(key).is_err() {
            let key = value.as_key().reported_as(annotations);
            key.format(|key| qualified_name(&key.to_lowercase()));
        }
    }
    let message = format_args!("must be at most 256 KiB in all, not {bytes} bytes");
    annotations.unless(bytes <= ANNOTATION_BYTES, Reason::TooLong, message);
}

/// Checks a `LabelSelector`, and says whether it is well formed.
pub(crate) fn check_selector(selector: Field<'_>) -> bool {
    let start = selector.issue_count();
    check_labels(selector.get("matchLabels"));
    for expression in selector.items("matchExpressions") {
        let (operator, values) = (expression.get("operator"), expression.get("values"));
        expression.get("key").format(qualified_name);
        let message = format_args!(
            "must be `In`, `NotIn`, `Exists` or `DoesNotExist`, not {}",
            Quoted(operator.str())
        );
        operator.ensure(check_operands(expression), message);
        for value in values.each() {
            value.format(label_value);
        }
    }
    !selector.has_error_since(start)
}

/// Checks that a requirement has the values that its operator takes, and says whether that is known.
pub(crate) fn check_operands(requirement: Field<'_>) -> bool {
    let values = requirement.get("values");
    match requirement.get("operator").str() {
        name @ ("In" | "NotIn") => {
            let message = format_args!("is required with operator `{name}`");
            values.unless(values.is_set(), Reason::Required, message)
        }
        name @ ("Exists" | "DoesNotExist") => values
            .if_set()
            .forbidden(format_args!("must be empty with operator `{name}`")),
        _ => return false,
    };
    true
}

pub(crate) fn selector_is_empty<const R: bool>(selector: Field<'_, R>) -> bool {
    !selector.get("matchLabels").is_set() && !selector.get("matchExpressions").is_set()
}

/// Whether a well-formed selector selects `labels`. An empty one selects everything.
pub(crate) fn selector_matches<const R: bool>(
    selector: Field<'_, R>,
    labels: Field<'_, R>,
) -> bool {
    let labels = MapIndex::new(labels.node());
    let label = |key: &str| labels.get(key).and_then(Node::as_str);
    let equal = |(key, value): (&str, Field<'_, R>)| label(key) == Some(value.str());
    let holds = |expression: Field<'_, R>| {
        let value = label(expression.get("key").str());
        let listed = expression
            .items("values")
            .any(|listed| Some(listed.str()) == value);
        match expression.get("operator").str() {
            "In" => listed,
            "NotIn" => !listed,
            "Exists" => value.is_some(),
            _ => value.is_none(),
        }
    };
    selector.get("matchLabels").entries().all(equal)
        && selector.items("matchExpressions").all(holds)
}
