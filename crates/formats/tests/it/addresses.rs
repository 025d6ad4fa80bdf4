use kubemodel_formats::ip::{self, Cidr};
use kubemodel_formats::url;

#[test]
fn each_parser_of_addresses_is_stricter_than_the_last() {
    let parsers = [ip::parse_legacy, ip::parse_strict, ip::parse_canonical];
    for (text, takers) in [
        ("10.0.0", 0),
        ("010.0.0.1", 1),
        ("::ffff:10.0.0.1", 1),
        ("0::1", 2),
        ("::1", 3),
    ] {
        assert_eq!(
            parsers.iter().filter(|parse| parse(text).is_ok()).count(),
            takers,
            "{text}"
        );
    }
}

#[test]
fn each_parser_of_ranges_is_stricter_than_the_last() {
    let parsers = [
        Cidr::parse_legacy,
        Cidr::parse_interface,
        Cidr::parse_strict,
        Cidr::parse_canonical,
    ];
    for (text, takers) in [
        ("10.0.0.0/33", 0),
        ("10.0.0.0/08", 1),
        ("10.0.0.1/8", 2),
        ("0::/0", 3),
        ("::/0", 4),
    ] {
        assert_eq!(
            parsers.iter().filter(|parse| parse(text).is_ok()).count(),
            takers,
            "{text}"
        );
    }
}

#[test]
fn a_url_comes_apart() {
    let url = url::parse("HTTPS://me@[::1]:8443/a%20b?x=1#top").unwrap();
    let parts = [
        &url.scheme,
        url.hostname(),
        url.port(),
        &url.path,
        &url.raw_query,
        &url.fragment,
    ];
    assert_eq!(parts, ["https", "::1", "8443", "/a b", "x=1", "top"]);
    assert_eq!(url.user.as_deref(), Some("me"));
}

#[test]
fn only_a_request_must_be_absolute() {
    assert!(url::parse("a/b").is_ok() && url::parse_request_uri("a/b").is_err());
    for text in [
        "http://a b",
        "http://a:b",
        "/%zz",
        ":a",
        "1a:b",
        "http://[a]",
    ] {
        assert!(url::parse(text).is_err(), "{text}");
    }
}
