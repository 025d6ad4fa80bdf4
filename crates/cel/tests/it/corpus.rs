//! Recorded answers of the server, and the rules of public CRDs.

use std::fs;

use kubemodel_cel::Program;
use kubemodel_document::{Node, read_all};
use kubemodel_testbed::corpus;

use crate::table::{Setting, Verdict, assert_none, yaml};

#[test]
#[ignore = "needs the corpus"]
fn the_recorded_vectors_agree() {
    let recorded = yaml(&fs::read_to_string(corpus().join("vectors/cel.json")).unwrap());
    let vectors = recorded.get("vectors").unwrap().items();
    assert!(!vectors.is_empty());
    assert_none(vectors.iter().filter_map(|vector| {
        let setting = Setting::of(
            vector,
            "{type: object, properties: {x: {type: integer}, nope: {type: boolean}}}",
        );
        let rule = vector.str_at(&["rule"]).unwrap();
        let (verdict, why) = setting.judge(rule);
        let ours = match verdict {
            Verdict::True => "passes",
            Verdict::False | Verdict::Error => "fails",
            Verdict::Refused => "crd refused",
        };
        (vector.str_at(&["server"]) != Some(ours)).then(|| format!("{rule}: {ours} {why}"))
    }));
}

fn expressions<'a>(node: &'a Node, found: &mut Vec<&'a str>) {
    for rule in node
        .get("x-kubernetes-validations")
        .map_or(&[][..], Node::items)
    {
        found.extend(
            ["rule", "messageExpression"]
                .iter()
                .filter_map(|key| rule.str_at(&[key])),
        );
    }
    let children = node
        .items()
        .iter()
        .chain(node.entries().iter().map(|entry| &entry.value));
    children.for_each(|child| expressions(child, found));
}

#[test]
#[ignore = "needs the corpus"]
fn every_public_rule_compiles() {
    let (mut count, mut refused) = (0, Vec::new());
    for entry in ignore::WalkBuilder::new(corpus().join("upstream"))
        .standard_filters(false)
        .build()
    {
        let text = fs::read_to_string(entry.unwrap().path()).unwrap_or_default();
        if !text.contains("x-kubernetes-validations") {
            continue;
        }
        for document in read_all(text.as_bytes()).unwrap() {
            let mut sources = Vec::new();
            expressions(&document.root, &mut sources);
            count += sources.len();
            refused.extend(sources.iter().filter_map(|source| {
                Some(format!("{source}: {}", Program::compile(source).err()?))
            }));
        }
    }
    println!("{count} expressions");
    assert!(count > 1000, "only {count} expressions were found");
    assert_none(refused);
}
