use kubemodel_formats::regex::Regex;

#[test]
fn patterns_mean_what_they_mean_in_go() {
    for (pattern, matched, unmatched) in [
        (r"^\d\w\s$", "1a ", "٣é\u{a0}"),
        (r"^\Qa.b\E+$", "a.bb", "axb"),
        ("^[[]a{,2}$", "[a{,2}", "[aa"),
        ("^[a&&b~~-]+$", "&~-", "c"),
        (r"^\<\101\_$", "<A_", "A_"),
        ("^a$", "a", "a\n"),
        (r"é\b", "éa", "é"),
        ("^(?i)k(?-i:a)$", "\u{212a}a", "KA"),
        (r"^[\pL\pN]{1,1000}$", "é1", "é!"),
        ("^[]-a]$", "^", "-"),
    ] {
        let regex = Regex::new(pattern).unwrap();
        assert!(
            regex.is_match(matched) && !regex.is_match(unmatched),
            "{pattern}"
        );
    }
}

#[test]
fn what_go_refuses_is_refused() {
    let patterns = r"(?=a) (?<!a) \1 a** a{1001} (a{100}){11} a{2,1} \u0041 \Z [b-a] [[:word]:] (?x) \p{Grek} ( ) [a * \";
    for pattern in patterns.split(' ') {
        assert!(Regex::new(pattern).is_err(), "{pattern}");
    }
}

#[test]
fn the_deepest_pattern_fits_the_stack() {
    let nest =
        |depth: usize| Regex::new(&format!("{}a{}", "(b|".repeat(depth), ")*".repeat(depth)));
    assert!(nest(50).unwrap().is_match("é"));
    assert!(nest(100_000).is_err());
}
