use kubemodel_formats::duration::{self, HOUR, MINUTE};
use kubemodel_formats::time;

#[test]
fn only_openapi_durations_know_days() {
    assert_eq!(duration::parse("-1.5h"), Ok(-90 * MINUTE));
    assert_eq!(duration::parse_openapi("1d 2 hours"), Ok(26 * HOUR));
    for text in ["", "1", "1d", "h", "1h ", "2562048h"] {
        assert!(duration::parse(text).is_err(), "{text}");
    }
}

#[test]
fn times_are_read_as_leniently_as_go_reads_them() {
    let printed = |text| time::parse(text).map(|time| time.to_string());
    assert_eq!(
        printed("2024-02-29T1:02:03,50-01:30").unwrap(),
        "2024-02-29T01:02:03.5-01:30"
    );
    for text in [
        "2024-02-29",
        "2023-02-29T00:00:00Z",
        "2024-02-29t00:00:00z",
        "2024-02-29T00:00:60Z",
    ] {
        assert!(printed(text).is_err(), "{text}");
    }
}

#[test]
fn a_micro_time_has_six_decimals() {
    assert!(time::parse_micro("2024-02-29T00:00:00.000000Z").is_ok());
    assert!(time::parse_micro("2024-02-29T00:00:00Z").is_err());
}

#[test]
fn zones_are_spelt_exactly() {
    assert!(time::is_zone("Europe/Paris") && time::is_zone("UTC"));
    assert!(!time::is_zone("europe/paris") && !time::is_zone("Middle/Earth"));
}
