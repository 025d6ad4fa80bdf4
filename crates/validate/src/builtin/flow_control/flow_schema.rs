//! FlowSchema.
//!
//! Matches `ValidateFlowSchema` in Kubernetes' `pkg/apis/flowcontrol/validation`.

use kubemodel_formats::names::{dns_label, dns_subdomain};

use crate::field::Field;

const VERBS: &[&str] = &[
    "get",
    "list",
    "watch",
    "create",
    "update",
    "patch",
    "delete",
    "deletecollection",
    "proxy",
];
const SUBJECTS: &[(&str, &str)] = &[
    ("User", "user"),
    ("Group", "group"),
    ("ServiceAccount", "serviceAccount"),
];

pub(super) fn check(schema: Field<'_>) {
    let (name, spec) = (schema.at("metadata.name").str(), schema.get("spec"));
    let precedence = spec.get("matchingPrecedence").within(1..=10_000);
    precedence.ensure(
        precedence.int() > 1 || name == "exempt",
        "can be 1 only in the schema named `exempt`",
    );
    spec.get("distinguisherMethod")
        .if_present()
        .get("type")
        .one_of(&["ByUser", "ByNamespace"]);
    spec.at("priorityLevelConfiguration.name")
        .required()
        .format(dns_subdomain);
    for rule in spec.items("rules") {
        rule.get("subjects")
            .required()
            .each()
            .for_each(check_subject);
        if !rule.get("resourceRules").is_set() && !rule.get("nonResourceRules").is_set() {
            rule.missing("needs `resourceRules` or `nonResourceRules`");
        }
        rule.items("resourceRules").for_each(check_resource_rule);
        rule.items("nonResourceRules").for_each(check_url_rule);
    }
    let is_intact = match name {
        "exempt" => is_mandatory(spec, name, (1, ""), &["system:masters"]),
        "catch-all" => is_mandatory(
            spec,
            name,
            (10_000, "ByUser"),
            &["system:unauthenticated", "system:authenticated"],
        ),
        _ => true,
    };
    spec.ensure(
        is_intact,
        format_args!("must be as the server made it in the schema named `{name}`"),
    );
}

/// Whether this sends every request of `groups` to the priority level `name`.
fn is_mandatory(spec: Field<'_>, name: &str, matching: (i64, &str), groups: &[&str]) -> bool {
    let rule = spec.get("rules").index(0);
    let matches_all = |rules: Field<'_>, fields| {
        let is_all = |(_, value): &(&str, Field<'_>)| value.lists("*") || value.is_true();
        rules.len() == 1 && rules.index(0).fields().filter(is_all).count() == fields
    };
    (
        spec.get("matchingPrecedence").int(),
        spec.at("distinguisherMethod.type").str(),
    ) == matching
        && spec.at("priorityLevelConfiguration.name").str() == name
        && spec.get("rules").len() == 1
        && rule
            .items("subjects")
            .map(|subject| subject.at("group.name").str())
            .eq(groups.iter().copied())
        && matches_all(rule.get("resourceRules"), 5)
        && matches_all(rule.get("nonResourceRules"), 2)
}

fn check_subject(subject: Field<'_>) {
    let Some(details) = subject.variant("kind", SUBJECTS) else {
        return;
    };
    let name = details.get("name").required();
    if details.name() == "serviceAccount" {
        name.when(name.str() != "*").format(dns_subdomain);
        details.get("namespace").required().format(dns_label);
    }
}

fn check_resource_rule(rule: Field<'_>) {
    check_verbs(rule.get("verbs"));
    rule.get("apiGroups").required().wildcard_alone();
    rule.get("resources").required().wildcard_alone();
    let namespaces = rule.get("namespaces");
    if !namespaces.is_set() && !rule.get("clusterScope").is_true() {
        namespaces.missing("is required, unless `clusterScope` is true");
    }
    for namespace in named(namespaces) {
        namespace.format(dns_label);
    }
}

fn check_url_rule(rule: Field<'_>) {
    check_verbs(rule.get("verbs"));
    for url in named(rule.get("nonResourceURLs").required()) {
        url.format(url_pattern);
    }
}

fn check_verbs(verbs: Field<'_>) {
    for verb in named(verbs.required()) {
        verb.reported_as(verbs).one_of(VERBS);
    }
}

/// The items of a list that may be a lone `*` instead.
fn named(list: Field<'_>) -> impl Iterator<Item = Field<'_>> {
    list.wildcard_alone().when(!list.lists("*")).each()
}

fn url_pattern(url: &str) -> Result<(), &'static str> {
    if !url.starts_with('/') {
        Err("must begin with `/`")
    } else if url.contains(' ') || url.contains("//") {
        Err("must not have a space, or two slashes in a row")
    } else if url.strip_suffix("/*").unwrap_or(url).contains('*') {
        Err("can have `*` only as its whole last step")
    } else {
        Ok(())
    }
}
