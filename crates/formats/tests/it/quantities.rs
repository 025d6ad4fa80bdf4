use kubemodel_formats::quantity::Quantity;

fn amount(text: &str) -> Quantity {
    text.parse().unwrap()
}

#[test]
fn the_canonical_form_has_no_fraction() {
    for (written, canonical) in [
        ("0.5", "500m"),
        ("1000m", "1"),
        ("1500", "1500"),
        ("2000", "2k"),
        ("1.5Gi", "1536Mi"),
        ("1024Ki", "1Mi"),
        ("0.5Ki", "512"),
        ("12e5", "1200e3"),
        ("1E3", "1e3"),
        ("-0", "0"),
        ("0.0000000001", "1n"),
        ("m", "0"),
    ] {
        assert_eq!(amount(written).to_string(), canonical, "{written}");
    }
}

#[test]
fn other_units_are_refused() {
    for text in ["", "1K", "1gi", "1 Gi", "1GB", "1e", "1.2.3", "0x10", "Ei"] {
        assert!(text.parse::<Quantity>().is_err(), "{text}");
    }
}

#[test]
fn arithmetic_is_exact() {
    assert_eq!(amount("0.1") + amount("0.2"), amount("300m"));
    assert_eq!((amount("1Gi") - amount("512Mi")).to_string(), "512Mi");
    assert!(amount("1e100") > amount("1n") && amount("-1e100") < amount("-1n"));
    assert!(amount("1Ki") > amount("1k"));
}

#[test]
fn integers_round_away_from_zero_and_saturate() {
    assert_eq!(
        ["1m", "-1m", "1e30"].map(|text| amount(text).value()),
        [1, -1, i64::MAX]
    );
    assert_eq!(amount("1500u").milli_value(), 2);
}
