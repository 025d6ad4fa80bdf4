//! The ids and pages of the rules.

use std::collections::BTreeSet;

use kubemodel_validate::{Origin, Rule};

use crate::fixtures::{load_matching, offline::issues_of};

#[test]
fn ids_are_unique_and_in_kebab_case() {
    let mut seen = BTreeSet::new();
    for id in Rule::all().map(Rule::id) {
        let is_word = |word: &str| {
            !word.is_empty()
                && word
                    .bytes()
                    .all(|it| it.is_ascii_lowercase() || it.is_ascii_digit())
        };
        assert!(id.split('-').all(is_word) && id.len() <= 32, "{id}");
        assert!(seen.insert(id), "{id} is declared twice");
        assert_eq!(Rule::named(id).map(Rule::id), Some(id));
    }
}

#[test]
fn each_page_has_one_sentence_and_then_a_reason_with_an_example() {
    for rule in Rule::all() {
        let (summary, explanation) = (rule.summary(), rule.explanation());
        assert!(
            summary.ends_with('.') && !summary.contains(". "),
            "{rule}: {summary}"
        );
        assert!(!explanation.is_empty(), "{rule}");
        if !is_about_input(rule) {
            let (reason, example) = explanation.split_once("```yaml\n").unwrap_or_default();
            assert!(reason.trim_end().ends_with('.'), "{rule}");
            let example = kubemodel_document::read_all(example.trim_end_matches('`').as_bytes());
            assert!(
                example.is_ok_and(|documents| documents.len() == 1),
                "{rule}"
            );
        }
    }
}

#[test]
fn every_rule_is_produced_by_a_fixture_or_a_test() {
    let mut produced = BTreeSet::new();
    for fixture in load_matching("") {
        for case in fixture.cases() {
            for issue in issues_of(&fixture, &case, &case.object) {
                let is_refusal = issue.is_error() && issue.origin == Origin::Server;
                assert_eq!(
                    issue.rule == Rule::refusal(issue.reason),
                    is_refusal,
                    "{}: {issue:?}",
                    case.label
                );
                produced.insert(issue.rule);
            }
        }
    }
    // These need a special schema, a neighbour or a stored object, and name the rules that they expect.
    let tests = [
        include_str!("live_objects.rs"),
        include_str!("controller/dispatch.rs"),
        include_str!("controller/references.rs"),
        include_str!("growth.rs"),
        include_str!("workloads.rs"),
    ]
    .concat();
    let is_expected = |rule: Rule| {
        [' ', '"']
            .iter()
            .any(|end| tests.contains(&format!("\"{rule}{end}")))
    };
    let untested = Rule::all().filter(|rule| !produced.contains(rule) && !is_expected(*rule));
    let untested: Vec<_> = untested
        .filter(|rule| !is_about_input(*rule) && !rule.is_about_cluster())
        .collect();
    assert_eq!(untested, []);
}

/// Those rules are reported, and tested, by the crates that read the input.
fn is_about_input(rule: Rule) -> bool {
    let pages = [
        include_str!("../../src/rules/input.rs"),
        include_str!("../../src/rules/builds.rs"),
    ];
    pages.concat().contains(&format!("= \"{rule}\";"))
}
