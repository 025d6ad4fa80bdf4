//! Seeded variations of valid text, which land on both sides of a grammar's edge.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

/// `count` texts, each one of `seeds` with up to three characters or `pieces` put in or taken out.
pub fn mutants(seeds: &[&str], pieces: &[&str], count: usize) -> Vec<String> {
    let owned = |texts: &[&str]| {
        texts
            .iter()
            .map(|text| text.to_string())
            .collect::<Vec<_>>()
    };
    let own_characters = seeds
        .iter()
        .flat_map(|seed| seed.chars())
        .map(String::from)
        .collect::<Vec<_>>();
    let piece = prop_oneof![
        Just(String::new()),
        select(own_characters),
        select(owned(pieces))
    ];
    let edits = vec((any::<Index>(), 0..2_usize, piece), 0..4);
    let mutant = (select(owned(seeds)), edits).prop_map(|(seed, edits)| {
        let mut characters: Vec<char> = seed.chars().collect();
        for (place, removed, piece) in edits {
            let start = place.index(characters.len() + 1);
            characters.splice(start..characters.len().min(start + removed), piece.chars());
        }
        characters.into_iter().collect()
    });
    let mut runner = TestRunner::deterministic();
    (0..count)
        .map(|_| mutant.new_tree(&mut runner).unwrap().current())
        .collect()
}

/// Splits a list of pieces or seeds at its spaces.
pub fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

pub const CEL_PIECES: &str = r#"( ) [ ] { } ? : . , ' " \ - ! é 0 9 u .0 e9 9223372036854775807 -9223372036854775808
    self dyn( [] {} null '' .size() .?a [0] +1 optional.none() \x \u %s %.9f"#;
