//! Roles and their bindings.
//!
//! Matches `ValidateRole`, `ValidateClusterRole`, `ValidateRoleBinding` and
//! `ValidateClusterRoleBinding` in Kubernetes' `pkg/apis/rbac/validation`.

use kubemodel_formats::names::{dns_subdomain, path_segment};

use super::KindRules;
use crate::Reason;
use crate::field::{Field, FieldMut};
use crate::meta::check_selector;

const GROUP: &str = "rbac.authorization.k8s.io";

pub(super) const KINDS: &[KindRules] = &[
    kind("Role").check(check_role),
    kind("ClusterRole").check(check_cluster_role),
    binding("RoleBinding").check(|binding| check_binding(binding, &["Role", "ClusterRole"])),
    binding("ClusterRoleBinding").check(check_cluster_binding),
];

const fn kind(name: &'static str) -> KindRules {
    KindRules::new("rbac.authorization.k8s.io/v1", name).name(path_segment)
}

const fn binding(name: &'static str) -> KindRules {
    kind(name)
        .defaults(default_binding)
        .on_update(|binding, old| _ = binding.get("roleRef").immutable(old.get("roleRef")))
}

fn check_role(role: Field<'_>) {
    for rule in role.items("rules") {
        let urls = rule.get("nonResourceURLs").if_set();
        check_rule(
            rule,
            urls.invalid("belong in a ClusterRole, as they are in no namespace"),
        );
    }
}

fn check_cluster_role(role: Field<'_>) {
    for rule in role.items("rules") {
        check_rule(rule, rule.get("nonResourceURLs"));
    }
    let aggregation = role.get("aggregationRule").if_present();
    for selector in aggregation.get("clusterRoleSelectors").required().each() {
        check_selector(selector);
    }
}

fn check_rule(rule: Field<'_>, urls: Field<'_>) {
    rule.get("verbs").required();
    let [groups, resources, names] =
        ["apiGroups", "resources", "resourceNames"].map(|name| rule.get(name));
    if urls.is_set() {
        let is_mixed = groups.is_set() || resources.is_set() || names.is_set();
        urls.ensure(
            !is_mixed,
            "need a rule of their own, without `apiGroups`, `resources` or `resourceNames`",
        );
    } else {
        groups.unless(
            groups.is_set(),
            Reason::Required,
            "is required: the core group is written `[\"\"]`",
        );
        resources.required();
    }
}

fn default_binding(mut binding: FieldMut<'_>) {
    binding.make("roleRef").default_if_empty("apiGroup", GROUP);
    for mut subject in binding.items("subjects") {
        if matches!(subject.str("kind"), "User" | "Group") {
            subject.default_if_empty("apiGroup", GROUP);
        }
    }
}

fn check_binding(binding: Field<'_>, role_kinds: &[&str]) {
    let role = binding.get("roleRef");
    role.get("apiGroup").one_of(&[GROUP]);
    role.get("kind").one_of(role_kinds);
    role.get("name").required().format(path_segment);
    for subject in binding.items("subjects") {
        let (name, group) = (subject.get("name").required(), subject.get("apiGroup"));
        let kind = subject
            .get("kind")
            .one_of(&["ServiceAccount", "User", "Group"]);
        if kind.str() == "ServiceAccount" {
            name.format(dns_subdomain);
            group.unless(
                !group.is_set(),
                Reason::NotSupported,
                "must be left out for a ServiceAccount",
            );
        } else if kind.passed() {
            group.one_of(&[GROUP]);
        }
    }
}

fn check_cluster_binding(binding: Field<'_>) {
    check_binding(binding, &["ClusterRole"]);
    for subject in binding.items("subjects") {
        let namespace = subject.get("namespace");
        if subject.get("kind").str() == "ServiceAccount" && !namespace.is_set() {
            namespace.missing("is required for a ServiceAccount in a ClusterRoleBinding");
        }
    }
}
