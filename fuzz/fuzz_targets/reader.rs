//! Any bytes read or fail cleanly, every span is in the text, and what reads is written back the same.

#![no_main]

use kubemodel_document::{Chunk, Document, Node, Splitter, read_all, to_yaml};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| Splitter::new(bytes).flatten().for_each(check));

fn check(chunk: Chunk) {
    let head = chunk.head();
    match chunk.parse() {
        Ok(Some(document)) => check_document(&document, head),
        Ok(None) => assert!(head.is_none()),
        Err(error) => {
            let (source, span) = error.place().unwrap();
            assert!(source.text().get(span.range()).is_some(), "{error}");
        }
    }
}

fn check_document(document: &Document, head: Option<Document>) {
    check_spans(&document.root, document.text());
    for key in ["apiVersion", "kind", "metadata"] {
        assert!(
            head.iter()
                .all(|head| head.root.get(key) == document.root.get(key))
        );
    }
    let written = to_yaml(&document.root).unwrap();
    let again = read_all(written.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{written}"));
    assert_eq!(again[0].root, document.root, "{written}");
}

fn check_spans(node: &Node, text: &str) {
    assert!(text.get(node.span.range()).is_some());
    node.items().iter().for_each(|item| check_spans(item, text));
    for entry in node.entries() {
        assert!(text.get(entry.key_span.range()).is_some());
        check_spans(&entry.value, text);
    }
}
