use std::collections::BTreeMap;

use kubemodel_document::{Span, to_node, to_yaml};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{only, read};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Mode {
    Off,
    Weighted(u8),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Sample {
    name: String,
    modes: Vec<Mode>,
    buckets: BTreeMap<i32, f64>,
    absent: Option<bool>,
}

fn sample() -> Sample {
    Sample {
        name: "one\ntwo\n".into(),
        modes: vec![Mode::Off, Mode::Weighted(3)],
        buckets: BTreeMap::from([(-1, 2.0), (7, 0.5)]),
        absent: None,
    }
}

#[test]
fn typed_values_go_through_the_tree() {
    let node = to_node(&sample()).unwrap();
    assert_eq!(node.entries()[0].key_span, Span::NONE);
    assert_eq!(Sample::deserialize(&node).unwrap(), sample());
    let error = u8::deserialize(&only("300").root).unwrap_err();
    assert!(error.to_string().contains("300"), "{error}");
}

#[test]
fn a_value_gives_the_tree_of_its_json() {
    #[derive(Serialize)]
    struct Repeats {
        z: u8,
        a: u8,
        #[serde(flatten)]
        rest: BTreeMap<char, ()>,
    }
    let value = (
        (
            0.1_f32,
            2.0,
            -0.0,
            1e300,
            f64::NAN,
            u64::MAX,
            i128::MIN,
            7_u128,
        ),
        (
            "\"\\/\u{8}\u{c}\n\r\t\u{1}é",
            'c',
            std::ffi::CString::new("bytes").unwrap(),
        ),
        (
            BTreeMap::from([(u64::MAX, [0; 0])]),
            BTreeMap::from([(true, json!({}))]),
        ),
        Repeats {
            z: 1,
            a: 2,
            rest: BTreeMap::from([('z', ())]),
        },
        sample(),
    );
    let expected = only(format!(
        "{{\"v\": {}}}",
        serde_json::to_string(&value).unwrap()
    ))
    .root;
    let (node, expected) = (to_node(&value).unwrap(), expected.get("v").unwrap());
    assert_eq!(&node, expected);
    assert_eq!(node.to_string(), expected.to_string());
}

#[test]
fn a_value_that_is_no_document_is_an_error() {
    let error = to_node(&BTreeMap::from([([1], 1)])).unwrap_err();
    assert_eq!(error.to_string(), "key must be a string");
    let deep = (0..321).fold(json!(1), |inner, _| serde_json::Value::Array(vec![inner]));
    assert_eq!(
        to_node(&deep).unwrap_err().to_string(),
        "lists and maps nest deeper than the limit of 320 levels"
    );
}

#[test]
fn yaml_keeps_the_order_of_fields_and_quotes_what_would_change() {
    let expected = "name: |\n  one\n  two\nmodes:\n- \"Off\"\n- Weighted: 3\nbuckets:\n  \"-1\": 2\n  \"7\": 0.5\nabsent: null\n";
    assert_eq!(to_yaml(&sample()).unwrap(), expected);
}

const PIECES: &[&str] = &[
    "a", "y", "on", "~", "0", "8", "_", "0x", "0o", "e", "+", "-", ".", ":", " ", "\n", "\t", "\r",
    "#", "'", "\"", "\\", "<<", "---", "|", "[", "&", "!", "\u{2028}", "\u{85}", "\u{feff}",
    "\u{1b}", "é", ".inf",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_string_comes_back_the_same(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..5)) {
        let text = pieces.concat();
        let value = json!({&text: [&text, {"k": &text}]});
        prop_assert_eq!(&read(to_yaml(&value).unwrap()).unwrap()[0], &value);
    }
}
