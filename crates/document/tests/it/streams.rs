use kubemodel_document::{Chunk, Splitter, parse_all, read_all, read_objects};
use serde_json::json;

use crate::{only, read};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(bytes)
        .collect()
}

fn lines(text: &str) -> Vec<usize> {
    let documents = read_all(text.as_bytes()).unwrap();
    documents
        .iter()
        .map(|d| d.position(d.root.span).line)
        .collect()
}

#[test]
fn yaml_is_cut_at_dashes_and_empty_documents_vanish() {
    let text = "---\n# none\n--- # one\na: 1\n---\r\n---\nnull\n---\n\nb: |\n  ---\n---";
    assert_eq!(read(text).unwrap(), json!([{"a": 1}, {"b": "---\n"}]));
    assert_eq!(lines(text), [4, 10]);
}

#[test]
fn json_values_follow_each_other() {
    let text = "{\"a\": \"}\\\"\"}{\"b\": [2]}\n\n  {\"c\": 3}\n";
    assert_eq!(
        read(text).unwrap(),
        json!([{"a": "}\""}, {"b": [2]}, {"c": 3}])
    );
    assert_eq!(lines(text), [1, 1, 3]);
}

#[test]
fn a_stream_that_starts_like_json_may_still_be_yaml() {
    assert_eq!(
        read("{a: yes}\n---\nb: 2\n").unwrap(),
        json!([{"a": true}, {"b": 2}])
    );
    assert_eq!(read("{\"a\": 1,}").unwrap(), json!([{"a": 1}]));
    let mixed = "{\"a\": 1}\n---\n{\"b\": 2}\n---\nc: 3\n";
    assert_eq!(read(mixed).unwrap(), json!([{"a": 1}, {"b": 2}, {"c": 3}]));
    assert_eq!(lines(mixed), [1, 3, 5]);
}

#[test]
fn reading_goes_on_after_a_bad_document() {
    let chunks = Splitter::new(&b"a: [\n---\nb: 1\n--- c\nd: 2\n"[..]);
    let outcomes: Vec<_> = chunks.map(|chunk| chunk.unwrap().parse().is_ok()).collect();
    assert_eq!(outcomes, [false, true, false, true]);
}

#[test]
fn every_encoding_gives_the_same_documents_across_blocks() {
    let count = 9000;
    let text = "k: 😀é\n---\n".repeat(count);
    let expected = json!(vec![json!({"k": "😀é"}); count]);
    let forms = [
        format!("\u{feff}{text}").into_bytes(),
        utf16(&text, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
    ];
    for bytes in forms {
        assert!(read(bytes).unwrap() == expected);
    }
    assert_eq!(lines(&text).last(), Some(&(2 * count - 1)));
}

#[test]
fn a_byte_order_mark_does_not_hide_a_json_stream() {
    let text = "{\"a\": 1}{\"b\": 2}";
    let marked = format!("\u{feff}{text}");
    assert_eq!(parse_all(&marked).unwrap().len(), 2);
    assert_eq!(read_all(marked.as_bytes()).unwrap().len(), 2);
    assert_eq!(read_all(&utf16(text, u16::to_le_bytes)).unwrap().len(), 2);
    assert_eq!(read(utf16("", u16::to_le_bytes)).unwrap(), json!([]));
}

#[test]
fn utf32_is_refused_with_the_encodings_that_are_read() {
    for bytes in [u32::to_le_bytes, u32::to_be_bytes] {
        let file: Vec<u8> = "\u{feff}a: 1\n"
            .chars()
            .flat_map(|c| bytes(c.into()))
            .collect();
        let error = read(file).unwrap_err();
        assert!(error.to_string().contains("save it as UTF-8"), "{error}");
    }
}

#[test]
fn bytes_that_are_not_unicode_are_a_warning() {
    let document = only(b"a: 1\nb: caf\xe9\n");
    assert_eq!(document.root.str_at(&["b"]), Some("caf\u{FFFD}"));
    assert_eq!(
        document.position(document.warnings[0].span).to_string(),
        "line 2, column 7"
    );
}

#[test]
fn a_chunk_comes_back_from_storage_the_same() {
    let mut bytes = Vec::new();
    for chunk in Splitter::new(&b"{\"a\": \"\\/\"}\n---\nb: \xff\n"[..]) {
        chunk.unwrap().store(&mut bytes);
    }
    let mut rest = &bytes[..];
    let documents: Vec<_> =
        std::iter::from_fn(|| Chunk::restore(&mut rest)?.parse().unwrap()).collect();
    assert_eq!(documents[0].root.str_at(&["a"]), Some("/"));
    assert_eq!(documents[1].position(documents[1].warnings[0].span).line, 3);
}

#[test]
fn lists_give_their_items_with_their_types_and_warnings() {
    let text = "
kind: List
items:
- {apiVersion: v1, kind: PodList, items: [{a: 1}, {b: 1, b: 2}]}
- {kind: AllowList}
- {kind: List, items: null}
";
    let objects = read_objects(text.as_bytes()).unwrap();
    let kinds: Vec<_> = objects
        .iter()
        .map(|o| o.root.str_at(&["kind"]).unwrap())
        .collect();
    assert_eq!(kinds, ["Pod", "Pod", "AllowList"]);
    assert_eq!(
        objects.iter().map(|o| o.warnings.len()).collect::<Vec<_>>(),
        [0, 1, 0]
    );
}

#[test]
fn the_head_is_given_only_where_the_rest_cannot_change_it() {
    let head = |text: &str| {
        let chunk = Splitter::new(text.as_bytes()).next().unwrap().unwrap();
        chunk.head().map(|head| head.root.to_string())
    };
    let expected = r#"{"kind":"A","metadata":{"name":"b"}}"#;
    assert_eq!(
        head("kind: A\nmetadata:\n  name: b\nspec:\n- c\nstatus: {}\n").unwrap(),
        expected
    );
    for rest in [
        "spec: 1\nkind: B\n",
        "spec: 1\n'kind': B\n",
        "spec: 1\n<<: {kind: B}\n",
        "metadata: 'a\nspec: b'\n",
    ] {
        assert_eq!(head(&format!("kind: A\n{rest}")), None, "{rest}");
    }
}
