use std::io::{self, Read};

use kubemodel_document::limits::MAX_DEPTH;
use kubemodel_document::{ReadErrorKind, Splitter, read_all, to_yaml};

use crate::only;

fn refusal(text: &str) -> String {
    let error = read_all(text.as_bytes()).unwrap_err();
    assert_eq!(error.kind(), ReadErrorKind::Limit, "{error}");
    error.message().to_owned()
}

fn nested(depth: usize) -> [String; 5] {
    let block: String = (0..depth)
        .map(|level| format!("{}a:\n", " ".repeat(level)))
        .collect();
    [
        block,
        "- ".repeat(depth),
        format!("{}{}", "[".repeat(depth), "]".repeat(depth)),
        format!("{}1{}", "{a: ".repeat(depth), "}".repeat(depth)),
        format!("{}1{}", "{\"a\": ".repeat(depth), "}".repeat(depth)),
    ]
}

#[test]
fn the_deepest_document_reads_and_writes_on_a_test_threads_stack() {
    for text in nested(MAX_DEPTH) {
        let root = only(text).root;
        assert!(only(to_yaml(&root).unwrap()).root == root);
    }
    for text in nested(MAX_DEPTH + 1) {
        assert!(refusal(&text).contains("320 levels"));
    }
}

#[test]
fn aliases_can_neither_deepen_nor_multiply_without_end() {
    let half = |inside| format!("{}{inside}{}", "[".repeat(200), "]".repeat(200));
    assert!(refusal(&format!("a: &a {}\nb: {}", half(""), half("*a"))).contains("320 levels"));

    let layer = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9));
    let layers: String = (1..12).map(layer).collect();
    assert!(refusal(&format!("a0: &a0 x\n{layers}")).contains("1000000 values"));

    let long = format!("a: &a {}\nb: [{}]", "x".repeat(1 << 20), "*a,".repeat(100));
    assert!(refusal(&long).contains("64 MiB"));
}

#[test]
fn an_endless_document_is_refused() {
    let mut chunks = Splitter::new(b"a: 1\n---\nb: ".chain(io::repeat(b'x')));
    assert!(chunks.next().unwrap().is_ok());
    let error = chunks.next().unwrap().unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 3, column 1: the document is larger than the limit of 64 MiB"
    );
    assert!(chunks.next().is_none());
}

#[test]
fn repeated_keys_are_found_in_a_huge_map() {
    let keys: String = (0..100_000).map(|n| format!("k{n}: {n}\n")).collect();
    let document = only(format!("{keys}k3: again\nk99999: again\n"));
    assert_eq!(document.root.entries().len(), 100_000);
    assert_eq!(document.root.str_at(&["k3"]), Some("again"));
    assert_eq!(document.warnings.len(), 2);
}
