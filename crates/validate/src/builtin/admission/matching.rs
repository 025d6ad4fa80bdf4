//! Which requests a webhook or a policy is asked about.
//!
//! Matches `validateMatchResources`, `validateRuleWithOperations` and `validateMatchConditions` in
//! Kubernetes' `pkg/apis/admissionregistration/validation`.

use kubemodel_formats::names::{path_segment, qualified_name};

use crate::builtin::expressions::{Environment, Outcome};
use crate::field::{Field, FieldMut, Names, Seen};
use crate::messages::Quoted;
use crate::meta::check_selector;

/// A webhook has its rules in the first of these, a policy or a binding in the others.
const RULE_LISTS: [&str; 3] = ["rules", "resourceRules", "excludeResourceRules"];

pub(super) fn default_resources(mut resources: FieldMut<'_>) {
    resources.default("matchPolicy", "Equivalent");
    resources.make("namespaceSelector");
    resources.make("objectSelector");
    for list in RULE_LISTS {
        for mut rule in resources.items(list) {
            rule.default("scope", "*");
        }
    }
}

pub(super) fn check_resources(resources: Field<'_>) {
    resources
        .get("matchPolicy")
        .one_of(&["Equivalent", "Exact"]);
    check_selector(resources.get("namespaceSelector"));
    check_selector(resources.get("objectSelector"));
    RULE_LISTS
        .into_iter()
        .flat_map(|list| resources.items(list))
        .for_each(check_rule);
}

fn check_rule(rule: Field<'_>) {
    for operation in rule.get("operations").required().wildcard_alone().each() {
        operation.one_of(&["CREATE", "UPDATE", "DELETE", "CONNECT", "*"]);
    }
    rule.get("apiGroups").required().wildcard_alone();
    for version in rule.get("apiVersions").required().wildcard_alone().each() {
        version.required();
    }
    check_resource_patterns(rule.get("resources").required());
    rule.get("scope").one_of(&["Cluster", "Namespaced", "*"]);
    let mut names = Seen::new();
    for name in rule.items("resourceNames") {
        name.format(path_segment).unique_in(&mut names);
    }
}

/// The server objects to an overlap only in some orders, and so do we.
fn check_resource_patterns(patterns: Field<'_>) {
    let last_plain = patterns
        .each()
        .map(Field::str)
        .filter(|text| !text.is_empty() && !text.contains('/'))
        .last();
    let patterns = patterns
        .ensure(
            patterns.len() == 1 || !patterns.lists("*/*"),
            "cannot have anything besides `*/*`",
        )
        .ensure(
            !patterns.lists("*") || last_plain == Some("*"),
            "can have only subresources besides `*`",
        );
    let mut earlier = Names::new();
    for pattern in patterns.each() {
        if let Some((resource, subresource)) = pattern.required().str().split_once('/') {
            let wider = [format!("{resource}/*"), format!("*/{subresource}")];
            if let Some(wider) = wider.iter().find(|wider| earlier.contains(wider.as_str())) {
                pattern.invalid(format_args!("is already covered by {}", Quoted(wider)));
            }
            earlier.insert(pattern.str());
        }
    }
}

pub(super) fn check_conditions(conditions: Field<'_>, environment: &Environment) {
    let mut names = Seen::new();
    for condition in conditions.max_items(64).each() {
        condition
            .get("name")
            .required()
            .format(qualified_name)
            .unique_in(&mut names);
        environment.check(condition.get("expression").required_text(), Outcome::Bool);
    }
}
