//! A pattern that is accepted can be matched, and its two automata agree. The first line is the
//! pattern and the rest is the text.

#![no_main]

use kubemodel_formats::regex::Regex;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (pattern, text) = input.split_once('\n').unwrap_or((input, ""));
    if let Ok(regex) = Regex::new(pattern) {
        assert_eq!(regex.is_match(text), regex.find_all(text).next().is_some());
        // What matches within a text without looking at its end still does after one more letter.
        if regex.is_match(text) && !pattern.contains(['$', '\\']) {
            assert!(regex.is_match(&format!("{text}é")));
        }
    }
});
