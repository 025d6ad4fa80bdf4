//! Each fix that is an edit, applied to the text that it marks.

use kubemodel_document::{Node, Span, read_all, to_yaml};
use kubemodel_validate::{Fix, Issue};

use crate::fixtures::{load, offline::issues_of};

fn parse(text: &str) -> Node {
    let documents = read_all(text.as_bytes());
    documents
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
        .remove(0)
        .root
}

/// The object as YAML and as JSON.
fn texts(object: &Node) -> [String; 2] {
    [to_yaml(object).unwrap(), object.to_string()]
}

fn edited(text: &str, span: Span, new: &str) -> String {
    let mut text = text.to_owned();
    text.replace_range(span.range(), new);
    text
}

/// The text after the issue's fix, and where the new part is.
fn apply(text: &str, issue: &Issue) -> Option<(String, Span)> {
    let new = issue.fix.as_ref()?.replacement(&text[issue.span.range()])?;
    let start = issue.span.start as usize;
    Some((
        edited(text, issue.span, &new),
        Span::new(start, start + new.len()),
    ))
}

/// Each key and string of `node`, with its place.
fn words<'a>(node: &'a Node, found: &mut Vec<(&'a str, Span)>) {
    found.extend(node.as_str().map(|text| (text, node.span)));
    node.items().iter().for_each(|item| words(item, found));
    for entry in node.entries() {
        found.push((&entry.key, entry.key_span));
        words(&entry.value, found);
    }
}

#[test]
fn the_fix_of_each_case_removes_its_issue() {
    let mut applied = 0;
    for fixture in load() {
        for case in fixture.cases() {
            let is_edit =
                |issue: &Issue| matches!(issue.fix, Some(Fix::Replace(_) | Fix::Quote(_)));
            if !issues_of(&fixture, &case, &case.object).iter().any(is_edit) {
                continue;
            }
            for text in texts(&case.object) {
                for issue in issues_of(&fixture, &case, &parse(&text)) {
                    let Some((fixed, place)) = apply(&text, &issue) else {
                        continue;
                    };
                    let left = issues_of(&fixture, &case, &parse(&fixed));
                    let remains = |it: &Issue| it.span == place && it.reason == issue.reason;
                    assert!(
                        !left.iter().any(remains),
                        "{}: {left:?}\n{fixed}",
                        case.label
                    );
                    applied += 1;
                }
            }
        }
    }
    assert!(applied > 0);
}

#[test]
fn the_fix_of_a_misspelt_word_restores_the_object() {
    let mut applied = 0;
    for fixture in load() {
        let case = fixture.cases().next().unwrap();
        for text in texts(&case.object) {
            let (object, mut all) = (parse(&text), Vec::new());
            words(&object, &mut all);
            for (word, span) in all
                .into_iter()
                .filter(|(word, _)| word.bytes().all(|it| it.is_ascii_alphabetic()))
            {
                let misspelt = text[span.range()].replace(word, &format!("{word}x"));
                let broken = edited(&text, span, &misspelt);
                let issues = issues_of(&fixture, &case, &parse(&broken));
                let here = issues.iter().filter(|issue| issue.span.start == span.start);
                for (fixed, _) in here.filter_map(|issue| apply(&broken, issue)) {
                    assert_eq!(parse(&fixed), object, "{}: {word}", case.label);
                    applied += 1;
                }
            }
        }
    }
    assert!(applied > 0);
}

#[test]
fn a_replacement_is_read_back_as_the_string_that_was_meant() {
    for meant in [
        "Always", "Off", "y", "1.0", "0x1f", "null", "*", "", "a: b", "it's", "a\"b\\", "-", "é",
    ] {
        for written in ["x", "'x'", "\"x\""] {
            let new = Fix::Replace(meant.to_owned()).replacement(written).unwrap();
            for text in [format!("key: {new}"), format!("{{key: {new}}}")] {
                assert_eq!(parse(&text).str_at(&["key"]), Some(meant), "{text}");
            }
        }
    }
    for written in ["*alias", "&anchor x", "!!str x", "|-\n  x", ""] {
        assert_eq!(Fix::Replace("a".to_owned()).replacement(written), None);
    }
}
