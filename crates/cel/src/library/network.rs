//! URLs, IP addresses and CIDR ranges.

use std::net::IpAddr;

use kubemodel_formats::{ip, url};

use super::{Cost, Function, read};
use crate::budget::Run;
use crate::value::Value::{self, Cidr, Ip, String as Text, Url};
use crate::value::{Map, Outcome};

macro_rules! url_part {
    ($name:literal, |$url:ident| $part:expr) => {
        function!(concat!("URL.", $name, "() -> string"), Cost::Unit, |run|
            [Url(text)] => { let $url = read(text, url::parse)?; run.string(&$part)? }
        )
    };
}

pub(super) const FUNCTIONS: &[Function] = &[
    function!("isURL(string) -> bool", Cost::Unit, |_| [Text(text)] => url::parse_request_uri(text).is_ok()),
    function!("url(string) -> URL", Cost::Scan(1), |_|
        [Text(text)] => read(text, |text| url::parse_request_uri(text).and(url::parse(text))).map(|_| Url(text))?
    ),
    url_part!("getScheme", |url| url.scheme),
    url_part!("getHost", |url| url.host),
    url_part!("getHostname", |url| url.hostname()),
    url_part!("getPort", |url| url.port()),
    url_part!("getEscapedPath", |url| url.escaped_path()),
    function!("URL.getQuery() -> map<string, list<string>>", Cost::Unit, |run| [Url(text)] => query(run, text)?),
    function!("isIP(string) -> bool", Cost::Scan(1), |_| [Text(text)] => ip::parse_strict(text).is_ok()),
    function!("ip(string) -> IP; CIDR.ip() -> IP", Cost::Scan(1), |_|
        [Text(text)] => Ip(read(text, ip::parse_strict)?),
        [Cidr(range)] => Ip(range.address),
    ),
    function!("ip.isCanonical(string) -> bool", Cost::Scan(2), |_|
        [Text(text)] => read(text, ip::parse_strict)?.to_string() == text
    ),
    function!("IP.family() -> int", Cost::Unit, |_| [Ip(address)] => if address.is_ipv4() { 4_i64 } else { 6 }),
    function!("IP.isUnspecified() -> bool", Cost::Unit, |_| [Ip(address)] => address.is_unspecified()),
    function!("IP.isLoopback() -> bool", Cost::Unit, |_| [Ip(address)] => address.is_loopback()),
    function!("IP.isLinkLocalUnicast() -> bool", Cost::Unit, |_| [Ip(address)] => is_link_local(address)),
    function!("IP.isLinkLocalMulticast() -> bool", Cost::Unit, |_|
        [Ip(IpAddr::V4(address))] => address.octets().starts_with(&[224, 0, 0]),
        [Ip(IpAddr::V6(address))] => address.segments()[0] & 0xff0f == 0xff02,
    ),
    function!("IP.isGlobalUnicast() -> bool", Cost::Unit, |_| [Ip(address)] => is_global_unicast(address)),
    function!("isCIDR(string) -> bool", Cost::Scan(1), |_| [Text(text)] => ip::Cidr::parse_interface(text).is_ok()),
    function!("cidr(string) -> CIDR", Cost::Scan(1), |_| [Text(text)] => Cidr(read(text, ip::Cidr::parse_interface)?)),
    function!("CIDR.masked() -> CIDR", Cost::Unit, |_| [Cidr(range)] => Cidr(range.masked())),
    function!("CIDR.prefixLength() -> int", Cost::Unit, |_| [Cidr(range)] => i64::from(range.prefix)),
    function!("CIDR.containsIP(T) -> bool for IP string", Cost::Range(4), |_|
        [Cidr(range), Ip(address)] => range.contains(address),
        [Cidr(range), Text(text)] => range.contains(read(text, ip::parse_strict)?),
    ),
    function!("CIDR.containsCIDR(T) -> bool for CIDR string", Cost::Range(7), |_|
        [Cidr(range), Cidr(other)] => range.covers(other),
        [Cidr(range), Text(text)] => range.covers(read(text, ip::Cidr::parse_interface)?),
    ),
];

fn query<'a>(run: &'a Run, text: &str) -> Outcome<'a> {
    let mut pairs = Vec::new();
    for (key, values) in read(text, url::parse)?.query() {
        let values: Result<Vec<_>, _> = values.iter().map(|value| run.string(value)).collect();
        pairs.push((run.string(&key)?, run.list(values?)?));
    }
    Ok(Value::Map(Map::Pairs(run.keep_all(&pairs)?)))
}

fn is_link_local(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    }
}

/// Private addresses count as global.
fn is_global_unicast(address: IpAddr) -> bool {
    let is_broadcast = matches!(address, IpAddr::V4(address) if address.is_broadcast());
    !(is_broadcast
        || address.is_unspecified()
        || address.is_loopback()
        || address.is_multicast()
        || is_link_local(address))
}
