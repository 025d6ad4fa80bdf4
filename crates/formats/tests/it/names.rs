use kubemodel_formats::names::*;
use kubemodel_formats::{base64, openapi};

type Grammar = fn(&str) -> Result<(), Fault>;

#[test]
fn each_grammar_takes_its_own_and_no_more() {
    let grammars: [(Grammar, &str, &str); 16] = [
        (dns_label, "a 0 a-0", "-a a- A a.b a_b é"),
        (dns1035_label, "a a-0", "0a"),
        (dns_subdomain, "a a.b-c.0", "a..b a-.b .a A.b"),
        (dns_subdomain_with_underscore, "_a.b_c", "__a a_ _"),
        (wildcard_dns_subdomain, "*.a", "a * *. a.*"),
        (qualified_name, "A_b a.b/C.d", "/a a/ A/b a/b/c _a"),
        (label_value, "A_b.c", "a/b -a"),
        (path_segment, "A:b ...", ". .. a/b a%"),
        (port_name, "http 1a a-b", "80 a--b abcdefghijklmnop"),
        (config_key, ".a A_b-", ". ..a a/b"),
        (env_var_name, "A.b _", "1a a=b"),
        (relaxed_env_var_name, "1a a:b", "a=b é"),
        (c_identifier, "_a A1", "1a a-b"),
        (percent, "0% 150%", "% -1% 1.5% 1"),
        (fully_qualified_domain_name, "a.b a.b.", "a a."),
        (domain_prefixed_path, "a.b/c/D", "a.b /c a.b/ a/b?c"),
    ];
    for (grammar, good, bad) in grammars {
        good.split(' ')
            .for_each(|text| assert_eq!(grammar(text), Ok(()), "{text}"));
        bad.split(' ')
            .for_each(|text| assert!(grammar(text).is_err(), "{text}"));
    }
}

#[test]
fn a_fault_says_what_is_wrong() {
    let said = |result: Result<(), Fault>| result.unwrap_err().to_string();
    assert_eq!(
        said(dns_label(&"a".repeat(64))),
        "must be at most 63 characters long, not 64"
    );
    assert_eq!(
        said(dns_label("a_b")),
        "must not contain '_': use lowercase letters, digits and '-'"
    );
    assert_eq!(
        said(qualified_name("/a")),
        "has a prefix that must not be empty"
    );
}

#[test]
fn a_prefix_may_end_in_a_dash() {
    assert!(prefix_of("web-", dns_label).is_ok());
    assert!(prefix_of("-", dns_label).is_err());
}

#[test]
fn base64_needs_its_padding_and_skips_line_breaks() {
    assert_eq!(base64::decode("aG\r\nl=").unwrap(), b"hi");
    assert!(base64::decode("aGk").is_err() && base64::decode("aG k=").is_err());
}

#[test]
fn formats_are_found_without_their_dashes() {
    for (format, good, bad) in [
        ("date-time", "2024-02-29t23:59:59z", "2023-02-29T00:00:00Z"),
        (
            "datetime",
            "2024-02-29T00:00:00+99:99",
            "2024-02-29T00:00:00",
        ),
        ("duration", "3 days", "3"),
        ("byte", "aGk=", ""),
        ("email", "Me <me@example.com>", "me@"),
        ("hostname", "a-b", "ab-c"),
        ("ipv4", "010.0.0.1", "::1"),
        ("uri", "/path", "path"),
        ("uuid", "0123456789abcdef0123456789ABCDEF", "0123"),
    ] {
        let check = openapi::checker(format).unwrap();
        assert!(check(good) && !check(bad), "{format}");
    }
    assert!(
        ["int32", "url", "UUID", "k8s-short-name"]
            .map(openapi::checker)
            .iter()
            .all(Option::is_none)
    );
}
