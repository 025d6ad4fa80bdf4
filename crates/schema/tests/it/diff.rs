use kubemodel_schema::{KubernetesVersion, builtin, diff};

use crate::{set, widget_crd};

/// Each change as `!code path` if it breaks, and `+code path` if not.
fn changes(old: &str, new: &str) -> String {
    let brief = |it: &diff::Change| {
        format!(
            "{}{} {}",
            if it.breaking { '!' } else { '+' },
            it.code,
            it.path
        )
    };
    let changes = diff::between(&set(old), &set(new)).unwrap();
    changes
        .iter()
        .map(brief)
        .collect::<Vec<_>>()
        .join(", ")
        .trim()
        .to_owned()
}

#[test]
fn tells_narrowing_from_widening_in_both_directions() {
    for (old, new, forth, back) in [
        (
            "{properties: {a: {}}}",
            "{}",
            "!field-removed spec.a",
            "+field-added spec.a",
        ),
        (
            "{properties: {a: {}}}",
            "{properties: {a: {}}, required: [a]}",
            "!required spec.a",
            "+required spec.a",
        ),
        (
            "{}",
            "{properties: {a: {}}, required: [a]}",
            "!field-added spec.a",
            "!field-removed spec.a",
        ),
        (
            "{}",
            "{properties: {a: {default: 1}}, required: [a]}",
            "+field-added spec.a",
            "!field-removed spec.a",
        ),
        (
            "{type: number}",
            "{type: integer}",
            "!type spec",
            "+type spec",
        ),
        (
            "{type: string}",
            "{type: boolean}",
            "!type spec",
            "!type spec",
        ),
        (
            "{format: int64}",
            "{format: int32}",
            "!format spec",
            "+format spec",
        ),
        ("{enum: [a, b]}", "{enum: [a]}", "!enum spec", "+enum spec"),
        ("{}", "{enum: [a]}", "!enum spec", "+enum spec"),
        (
            "{items: {maxLength: 9}}",
            "{items: {maxLength: 8}}",
            "!bound spec[]",
            "+bound spec[]",
        ),
        (
            "{minimum: 0}",
            "{minimum: 0, exclusiveMinimum: true}",
            "!bound spec",
            "+bound spec",
        ),
        (
            "{multipleOf: 2}",
            "{multipleOf: 4}",
            "!bound spec",
            "+bound spec",
        ),
        ("{}", "{pattern: a}", "!pattern spec", "+pattern spec"),
        ("{nullable: true}", "{}", "!nullable spec", "+nullable spec"),
        (
            "{default: 1}",
            "{default: 2}",
            "!default spec",
            "!default spec",
        ),
        (
            "{}",
            "{x-kubernetes-list-type: set}",
            "!list-type spec",
            "!list-type spec",
        ),
        (
            "{x-kubernetes-preserve-unknown-fields: true}",
            "{}",
            "!unknown-fields spec",
            "+unknown-fields spec",
        ),
        (
            "{}",
            "{x-kubernetes-validations: [{rule: self.a}]}",
            "!rule spec",
            "+rule spec",
        ),
        (
            "{}",
            "{oneOf: [{required: [a]}]}",
            "!alternatives spec",
            "+alternatives spec",
        ),
        ("{minItems: 0, description: a}", "{description: b}", "", ""),
    ] {
        let (old, new) = (widget_crd(old), widget_crd(new));
        assert_eq!(changes(&old, &new), forth, "{new}");
        assert_eq!(changes(&new, &old), back, "{new}");
    }
}

#[test]
fn compares_kinds_and_versions() {
    let old = widget_crd("{}");
    let edited = |from, to| changes(&old, &old.replace(from, to));
    assert_eq!(edited("Namespaced", "Cluster"), "!scope");
    assert_eq!(
        edited("name: v1", "name: v2"),
        "!version-removed , +version-added"
    );
    assert_eq!(edited("served: true", "served: false"), "!version-removed");
    assert_eq!(edited("Widget", "Zither"), "!kind-removed , +kind-added");
}

#[test]
fn compares_releases_though_their_types_contain_themselves() {
    let [old, new] = [31, 32].map(|minor| builtin::set(KubernetesVersion::v1(minor)));
    let changes = diff::between(&old, &new).unwrap();
    assert!(
        changes
            .iter()
            .any(|it| it.kind == "Pod" && it.path == "spec.resources" && !it.breaking)
    );
    assert!(
        changes
            .iter()
            .any(|it| it.kind == "FlowSchema" && it.code == "version-removed")
    );
}

#[test]
fn the_order_of_branches_and_values_is_no_change() {
    let old = widget_crd("{enum: [a, b], oneOf: [{required: [a]}, {required: [b]}]}");
    let new = widget_crd("{enum: [b, a], oneOf: [{required: [b]}, {required: [a]}]}");
    assert_eq!(changes(&old, &new), "");
    let wider = widget_crd("{anyOf: [{required: [b]}, {required: [a]}]}");
    assert_eq!(
        changes(&widget_crd("{anyOf: [{required: [a]}]}"), &wider),
        "+alternatives spec"
    );
}
