use kubemodel_document::ReadErrorKind;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::read;

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, line, column, words) in [
        ("a:\n\tb: 1\n", 2, 1, "a tab cannot indent"),
        ("a:\n-\tb\n", 2, 2, "a tab cannot indent"),
        ("a: b: c\n", 1, 5, "cannot hold `: `"),
        ("a: 1\n  b: 2\n", 2, 4, "continues the value above"),
        (
            "a:\n    b: 1\n  c: 2\n",
            3,
            3,
            "does not fit the indentation",
        ),
        ("a: 1\nb:2\nc: 3\n", 2, 1, "put a space after"),
        ("a: 1\nb\n", 2, 1, "a key and a `:`"),
        ("a: 1\n- b\n", 2, 1, "list item is among the keys"),
        ("a:\n  - b\n  c: 1\n", 3, 3, "must start with `- `"),
        ("a: 'b\nc: d\n", 1, 4, "never closed"),
        ("a: [b,\nc: d\ne: f\n", 1, 4, "never closed"),
        ("a: \"b\" c\n", 1, 8, "quotes around the whole value"),
        ("a: \"C:\\data\"\n", 1, 7, "single quotes"),
        ("a: *.example.com\n", 1, 4, "needs quotes"),
        ("a: *b\n", 1, 4, "no anchor of this name"),
        ("a: &b [*b]\n", 1, 8, "inside the value"),
        ("a: @b\n", 1, 4, "cannot start with `@`"),
        ("a: [b?c]\n", 1, 6, "needs quotes"),
        ("a: .inf\n", 1, 4, "no infinity"),
        ("a: !!int b\n", 1, 10, "does not fit its tag"),
        ("~: a\n", 1, 1, "a key cannot be null"),
        ("<<: 1\n", 1, 5, "merges a map"),
        ("a: b\u{1b}\n", 1, 5, "U+001B"),
        ("a: 1\n<<<<<<< HEAD\nb: 2\n", 2, 1, "merge conflict"),
        ("```yaml\na: 1\n", 1, 1, "code fence"),
        ("a:\u{a0}1\nb: 2\n", 1, 3, "no-break space"),
        ("// note\n{\n\"a\": 1}", 1, 1, "`//` comments"),
        ("%YAML 1.1\n---\na: 1\n", 1, 1, "directives"),
        ("a: 1\n--- b: 2\n", 2, 1, "only a comment after"),
        ("{\"a\": 1\n \"b\": 2}", 2, 2, "JSON needs `,` or `}`"),
        ("{\"a\": [1", 1, 9, "the JSON ends"),
        ("{} {} {\"a\": 01}", 1, 14, "JSON needs"),
    ] {
        let error = read(text).expect_err(text);
        let position = error.position();
        assert_eq!(
            (position.line, position.column),
            (line, column),
            "{text:?}: {error}"
        );
        assert!(error.to_string().contains(words), "{text:?}: {error}");
        assert_eq!(error.kind(), ReadErrorKind::Syntax);
    }
}

#[test]
fn templates_and_binary_files_are_told_apart() {
    for text in [
        "a: {{ .Values.a }}\n",
        "{{- if .Values.a }}\na: 1\n",
        "a:\n  {{- toYaml . | nindent 2 }}\n",
    ] {
        assert_eq!(
            read(text).unwrap_err().kind(),
            ReadErrorKind::Template,
            "{text}"
        );
    }
    let harmless = "a: |\n  {{ .x }}\n  more\n  more\nb: c: d\n";
    assert_eq!(read(harmless).unwrap_err().kind(), ReadErrorKind::Syntax);
    assert_eq!(
        read(b"\x7fELF\0\0\xff").unwrap_err().kind(),
        ReadErrorKind::Binary
    );
}

const PIECES: &[&str] = &[
    "a", "k: ", "- ", "? ", ": ", "\n", "\n  ", "\r", " ", "\t", "[", "]", "{", "}", ",", "'",
    "\"", "#", "|", ">", "2", "&a ", "*a", "!", "<<: ", "\\", "\\u", "é", "\u{2028}", "\u{feff}",
    "---", "...",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_error_is_placed_within_the_text(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..12)) {
        if let Err(error) = read(pieces.concat()) {
            let (source, span) = error.place().unwrap();
            prop_assert!(source.text().get(span.range()).is_some(), "{error}");
        }
    }
}
