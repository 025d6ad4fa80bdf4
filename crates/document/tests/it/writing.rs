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
