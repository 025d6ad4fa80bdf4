//! Choosing nodes by their labels and names.
//!
//! Matches `ValidateNodeSelector` in Kubernetes' `pkg/apis/core/validation`, and
//! `GetNodeLabelDeprecatedMessage` in `pkg/api/node`.

use crate::rules::Warning;
use kubemodel_formats::names::{dns_subdomain, label_value, qualified_name};

use crate::field::Field;
use crate::meta::check_labels;
use crate::{Fix, Reason};

const OPERATORS: [&str; 6] = ["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"];

/// A pod's `nodeSelector`, which is a plain map.
pub(crate) fn check_node_labels(labels: Field<'_>) {
    check_labels(labels);
    for (_, label) in labels.entries() {
        warn_if_deprecated_label(label.as_key());
    }
}

/// A `NodeSelector`, of which one term must hold.
pub(crate) fn check_node_selector(selector: Field<'_>) {
    let terms = selector.get("nodeSelectorTerms");
    terms
        .when(!terms.is_set())
        .missing("must have at least one term");
    for term in terms.each() {
        check_node_term(term, term.since(33));
    }
}

/// A value that no label can have is only a warning unless `strict`.
pub(super) fn check_node_term(term: Field<'_>, strict: bool) {
    for expression in term.items("matchExpressions") {
        warn_if_deprecated_label(expression.get("key").format(qualified_name));
        check_label_operator(expression);
        for value in expression.items("values") {
            value
                .warning_unless(strict, Warning::NODE_AFFINITY_VALUE)
                .format(label_value);
        }
    }
    for expression in term.items("matchFields") {
        let key = expression
            .get("key")
            .one_of_else(Reason::Invalid, &["metadata.name"]);
        let operator = expression
            .get("operator")
            .one_of_else(Reason::Invalid, &OPERATORS[..2]);
        let values = expression.get("values");
        values
            .when(operator.passed() && values.len() != 1)
            .missing("must have exactly one name");
        for value in values.when(key.passed()).each() {
            value.format(dns_subdomain);
        }
    }
}

fn check_label_operator(expression: Field<'_>) {
    let operator = expression
        .get("operator")
        .one_of_else(Reason::Invalid, &OPERATORS);
    let (name, values) = (
        operator.str(),
        expression.get("values").when(operator.passed()),
    );
    match name {
        "In" | "NotIn" => values.when(!values.is_set()).missing(format_args!(
            "must have a value for `{name}` to compare with"
        )),
        "Gt" | "Lt" => values
            .when(values.len() != 1)
            .missing(format_args!("must have exactly one value for `{name}`")),
        _ => values.if_set().forbidden(format_args!(
            "must be left out, as `{name}` compares nothing"
        )),
    };
}

/// Warns of the keys of a label selector that nodes may no longer have.
pub(crate) fn warn_of_deprecated_labels(selector: Field<'_>) {
    let keys = selector.items("matchExpressions").map(|it| it.get("key"));
    let labels = selector.get("matchLabels").entries();
    keys.chain(labels.map(|(_, label)| label.as_key()))
        .for_each(warn_if_deprecated_label);
}

/// Warns of a label that nodes may no longer have.
pub(crate) fn warn_if_deprecated_label(key: Field<'_>) {
    let successor = match key.str() {
        "beta.kubernetes.io/arch" => "kubernetes.io/arch",
        "beta.kubernetes.io/os" => "kubernetes.io/os",
        "beta.kubernetes.io/instance-type" => "node.kubernetes.io/instance-type",
        "failure-domain.beta.kubernetes.io/region" => "topology.kubernetes.io/region",
        "failure-domain.beta.kubernetes.io/zone" => "topology.kubernetes.io/zone",
        "node-role.kubernetes.io/master" => "node-role.kubernetes.io/control-plane",
        _ => return,
    };
    let hint = Fix::Advice(format!("use `{successor}`"));
    key.as_warning(Warning::DEPRECATED_NODE_LABEL)
        .report_with_fix(Reason::Invalid, "is a deprecated node label", Some(hint));
}
