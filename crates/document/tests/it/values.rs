use std::collections::HashSet;

use kubemodel_document::{Node, Span, WarningCause};
use serde_json::{Value, json};

use crate::{only, read};

fn value(spelling: &str) -> Value {
    read(format!("v: {spelling}\n")).unwrap()[0]["v"].take()
}

fn warnings(text: &str) -> Vec<(usize, String)> {
    let document = only(text);
    let warnings = document.warnings.iter();
    warnings
        .map(|w| (document.position(w.span).line, w.message.clone()))
        .collect()
}

#[test]
fn scalars_mean_what_they_do_in_yaml_1_1() {
    let meanings = [
        (json!(true), &["yes", "Y", "ON", "True", "!!bool 'yes'"][..]),
        (json!(false), &["no", "n", "Off", "FALSE"]),
        (json!(null), &["", "~", "null", "NULL", "&a"]),
        (
            json!(420),
            &[
                "0644",
                "0o644",
                "0x1A4",
                "0b110100100",
                "4_20",
                "+420",
                "420.0",
                "4.2e2",
                "!!int '420'",
            ],
        ),
        (json!(-8), &["-010", "-08", "-0x8"]),
        (json!(0.5), &[".5", "+.5", "5e-1", "0.5_0"]),
        (json!(i64::MIN), &["-9223372036854775808"]),
        (json!(9_223_372_036_854_775_808.0), &["9223372036854775808"]),
        (json!("hi"), &["!!binary aGk=", "!custom hi"]),
        (
            json!("yes"),
            &["'yes'", "\"yes\"", "!!str yes", "! yes", "|-\n  yes"],
        ),
    ];
    for (meaning, spellings) in meanings {
        for spelling in spellings {
            assert_eq!(value(spelling), meaning, "{spelling}");
        }
    }
    for text in [
        "yEs",
        "12:30",
        "2024-01-02",
        "1.2.3",
        "0x",
        "1e999",
        "+inf",
        "_1",
        "._5",
        "=",
        "a#b",
        "a:b",
        "-x",
    ] {
        assert_eq!(value(text), text);
    }
}

#[test]
fn lines_are_joined_by_the_style_of_the_scalar() {
    for (spelling, text) in [
        ("one\n  two\n\n  three # note", "one two\nthree"),
        ("'it''s  \n\n two'", "it's\ntwo"),
        ("\"a\\tb\\\n   c \\u00e9\\x41\\'\"", "a\tbc éA'"),
        ("|\n  a\n   b\n\n", "a\n b\n"),
        ("|+\n  a\n", "a\n\n"),
        ("|2-\n    a", "  a"),
        (">\n  a\n  b\n\n  c\n   d\n  e", "a b\nc\n d\ne\n"),
        ("|\r\n  a\r\n  b\r", "a\nb\n"),
        ("\"a\u{2028}b\u{85}c\"", "a\u{2028}b c"),
    ] {
        assert_eq!(value(spelling), text, "{spelling:?}");
    }
    assert_eq!(read("v: |\n  last").unwrap(), json!([{"v": "last"}]));
}

#[test]
fn collections_nest_in_every_style() {
    let text = "a:\n- b: 1\n  c:\n  - - 2\n    -\n? d\n: {e, f: [g: 3, 'h',],\ni: j:k}\nl: &l\n  m: !!str\nn_: *l\n";
    let expected = json!({
        "a": [{"b": 1, "c": [[2, null]]}],
        "d": {"e": null, "f": [{"g": 3}, "h"], "i": "j:k"},
        "l": {"m": ""},
        "n_": {"m": ""},
    });
    assert_eq!(read(text).unwrap()[0], expected);
}

#[test]
fn a_key_that_changes_or_repeats_is_a_warning() {
    let text = "on: 1\n010: 2\n80: 3\n1e7: 4\n'80': 5\n'no': 6\n";
    assert_eq!(
        read(text).unwrap()[0],
        json!({"true": 1, "8": 2, "80": 5, "1e+07": 4, "no": 6})
    );
    let found = warnings(text);
    assert_eq!(found.iter().map(|w| w.0).collect::<Vec<_>>(), [1, 2, 4, 5]);
    assert_eq!(
        found[0].1,
        "the key `on` is a boolean, so it becomes `true`"
    );
    assert_eq!(warnings("{\"a\": 1,\n \"a\": 2}")[0].0, 2);
}

#[test]
fn a_merge_applies_where_it_stands() {
    let bases = "p: &p {a: 1, b: 1}\nq: &q {b: 2, c: 2}\n";
    let first = format!("{bases}v:\n  <<: [*p, *q]\n  a: 3\n  '<<': 4\n");
    assert_eq!(
        read(&first).unwrap()[0]["v"],
        json!({"a": 3, "b": 1, "c": 2, "<<": 4})
    );
    assert_eq!(warnings(&first), []);

    let last = format!("{bases}v:\n  a: 3\n  <<: *p\n");
    assert_eq!(read(&last).unwrap()[0]["v"], json!({"a": 1, "b": 1}));
    assert_eq!(
        warnings(&last),
        [(5, "this merge overwrites the `a` written above it".into())]
    );
}

#[test]
fn text_that_kubectl_drops_is_a_warning() {
    assert_eq!(warnings("  a: 1\nb: 2\n")[0].0, 2);
    assert_eq!(warnings("a: 1\n...\n# note\nb: 2\n")[0].0, 4);
    assert_eq!(warnings("a: 1\n...\n# note\n"), []);
}

#[test]
fn json_is_read_as_go_reads_it() {
    let text =
        r#"{"a": "\/\ud83d\ude00\ud83dx\n", "b": [80.0, -1e-2, 18446744073709551616], "on": {}}"#;
    let expected =
        json!({"a": "/😀\u{FFFD}x\n", "b": [80, -0.01, 1.8446744073709552e19], "on": {}});
    assert_eq!(read(text).unwrap()[0], expected);
}

#[test]
fn spans_cover_what_was_written() {
    for text in [
        "é: 'x'   # note\nb:\n  - [1, 22]  \n",
        "{\"é\": \"x\",\n\"b\":\n   [[1, 22]]}",
    ] {
        let document = only(format!("# above\n---\n{text}"));
        let slice = |span: Span| document.source.slice(span);
        let list: &Node = &document.root.get("b").unwrap().items()[0];
        assert_eq!(slice(list.span), "[1, 22]");
        assert_eq!(
            document.position(list.items()[1].span).to_string(),
            "line 5, column 9"
        );
        assert_eq!(slice(document.root.get("é").unwrap().span).len(), 3);
        assert!(slice(document.root.entries()[1].key_span).contains('b'));
    }
}

#[test]
fn columns_count_characters_however_long_the_line() {
    let document = only(format!("{{\"a\": \"{}\", \"b\": 1}}", "é".repeat(5000)));
    let position = document.position(document.root.get("b").unwrap().span);
    assert_eq!((position.line, position.column), (1, 5016));
}

#[test]
fn a_span_has_an_end_position() {
    let document = only("# above\n---\na: |\n  one\n  twö\nb: 1\n");
    let span = document.root.get("a").unwrap().span;
    let end = document.source.end_position(span);
    assert_eq!((end.line, end.column), (5, 6));
}

#[test]
fn each_warning_has_its_cause() {
    let causes = |text: &[u8]| -> Vec<_> { only(text).warnings.iter().map(|w| w.cause).collect() };
    let earlier = Span::new(0, 1);
    assert_eq!(
        causes(b"a: 1\na: 2\n"),
        [WarningCause::DuplicateKey { earlier }]
    );
    assert_eq!(
        causes(b"a: 1\n<<: {a: 2}\n"),
        [WarningCause::MergeOverwritesKey { earlier }]
    );
    assert_eq!(causes(b"on: 1\n"), [WarningCause::NonStringKey]);
    assert_eq!(causes(b" a: 1\nb: 2\n"), [WarningCause::TextAfterDocument]);
    assert_eq!(causes(b"a: \xff\n"), [WarningCause::InvalidUnicode]);
    assert_eq!(
        causes(b"\xef\xbb\xbfa: \xff\n"),
        [WarningCause::InvalidUnicode]
    );
}

#[test]
fn trees_compare_and_hash_by_value() {
    let distinct = |texts: &[&str]| -> usize {
        let trees: HashSet<Node> = texts.iter().map(|text| only(text).root).collect();
        trees.len()
    };
    assert_eq!(
        distinct(&[
            "a: 1\nb: {c: 0.5, d: [x]}",
            r#"{"b": {"d": ["x"], "c": 5e-1}, "a": 1.0}"#
        ]),
        1
    );
    assert_eq!(
        distinct(&[
            "a: [1, 2]",
            "a: [2, 1]",
            "a: ['1', 2]",
            "a: [[1], 2]",
            "b: [1, 2]"
        ]),
        5
    );
}
