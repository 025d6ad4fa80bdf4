use kubemodel_formats::quantity::Quantity;
use kubemodel_formats::regex::Regex;
use kubemodel_formats::{duration, ip, names, openapi, time, url};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_text_makes_a_parser_panic(text in r#"[-+.:/%@\[\](){}\\?*|^$<>"é019aefhipsxKTZ ]{0,12}"#) {
        let _ = (ip::Cidr::parse_legacy(&text), time::parse(&text), duration::parse_openapi(&text));
        let _ = (names::prefix_of(&text, names::qualified_name), url::parse(&text).map(|url| (url.escaped_path(), url.query())));
        let _ = Regex::new(&text).map(|regex| regex.find_all("aé").count());
        for format in ["date-time", "email", "mac", "uuid"] {
            openapi::checker(format).unwrap()(&text);
        }
    }

    #[test]
    fn a_quantity_reads_back_from_its_canonical_form(text in r"-?[0-9]{1,18}(\.[0-9]{0,15})?([numkMGE]|[KMG]i|e-?[0-9]{1,3})?") {
        let amount: Quantity = text.parse().unwrap();
        prop_assert_eq!(amount.to_string().parse::<Quantity>(), Ok(amount));
        prop_assert!((amount + amount - amount).cmp(&amount).is_eq());
    }
}
