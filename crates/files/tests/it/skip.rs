use kubemodel_document::{ReadErrorKind, read_all};
use kubemodel_files::{Walk, skip};

use crate::folder;

/// Whether a file that is past a limit is skipped.
fn is_skipped(name: &str, bytes: &[u8]) -> bool {
    let folder = folder(&[]);
    std::fs::write(folder.path().join(name), bytes).unwrap();
    let file = Walk::new([folder.path()]).files().unwrap().next().unwrap();
    let error = read_all(bytes).unwrap_err();
    assert_eq!(error.kind(), ReadErrorKind::Limit);
    skip::by_error(&file, &error, false).is_some()
}

#[test]
fn a_file_past_a_limit_is_skipped_unless_it_may_be_a_manifest() {
    let deep = "[".repeat(400) + &"]".repeat(400);
    for (name, text, expected) in [
        ("a.json", "DEEP", true),
        (
            "a.json",
            r#"{"a": DEEP, "b": {"kind": "x", "apiVersion": "y"}}"#,
            true,
        ),
        ("a.json", r#"[{"kind": "x", "a": DEEP}]"#, true),
        ("a.json", r#"{"items": DEEP, "kind": "List"}"#, false),
        ("a.json", r#"{"a": DEEP} {"apiVersion": "v1"}"#, false),
        (
            "a.json",
            r#"[{"apiVersion": "v1", "kind": "Pod", "metadata": DEEP}]"#,
            false,
        ),
        ("a.yaml", "a: DEEP\n", true),
        ("a.yaml", "a: DEEP\nkind: Pod\n", false),
    ] {
        let whole = text.replace("DEEP", &deep);
        assert_eq!(is_skipped(name, whole.as_bytes()), expected, "{text}");
        let marked = format!("\u{feff}{whole}");
        assert_eq!(is_skipped(name, marked.as_bytes()), expected, "{text}");
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(is_skipped(name, &utf16), expected, "{text} in UTF-16");
    }
}
