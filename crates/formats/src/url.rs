//! URLs, as Go's `net/url` reads them: far more leniently than a browser would.

use std::collections::BTreeMap;
use std::net::Ipv6Addr;

use crate::Fault;
use crate::fault::ensure;
use crate::scan::number;

/// The parts of a URL.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Url {
    /// The scheme, in lower case; empty in a relative URL.
    pub scheme: String,
    /// What follows the scheme, if no slash does, as in `mailto:name`.
    pub opaque: String,
    /// What stands before the `@`, as written.
    pub user: Option<String>,
    /// The host, with any brackets and port.
    pub host: String,
    /// The path, unescaped.
    pub path: String,
    /// The path, as written.
    pub raw_path: String,
    /// What follows the `?`, as written.
    pub raw_query: String,
    /// What follows the `#`, unescaped.
    pub fragment: String,
}

/// Reads any URL, relative ones included, as Go's `Parse` does.
pub fn parse(text: &str) -> Result<Url, Fault> {
    let (text, fragment) = text.split_once('#').unwrap_or((text, ""));
    Ok(Url {
        fragment: unescape(fragment)?,
        ..read(text, false)?
    })
}

/// Reads an absolute URL or an absolute path, as Go's `ParseRequestURI` does.
pub fn parse_request_uri(text: &str) -> Result<Url, Fault> {
    read(text, true)
}

impl Url {
    /// The host without brackets or port.
    pub fn hostname(&self) -> &str {
        let name = split_port(&self.host).0;
        name.strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'))
            .unwrap_or(name)
    }

    /// The digits of the port; empty if there is none.
    pub fn port(&self) -> &str {
        split_port(&self.host).1
    }

    /// The path as it would be sent.
    pub fn escaped_path(&self) -> String {
        if self
            .raw_path
            .bytes()
            .all(|byte| is_plain(byte, b"$&+,/:;=@!'()*[]%"))
        {
            return self.raw_path.clone();
        }
        let escape = |byte: u8| match is_plain(byte, b"$&+,/:;=@") {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        unescape_bytes(&self.raw_path)
            .unwrap_or_default()
            .into_iter()
            .map(escape)
            .collect()
    }

    /// The values of each key of the query. Malformed pairs are left out.
    pub fn query(&self) -> BTreeMap<String, Vec<String>> {
        let mut values = BTreeMap::<_, Vec<_>>::new();
        let pairs = self.raw_query.split('&');
        for pair in pairs.filter(|pair| !pair.is_empty() && !pair.contains(';')) {
            let pair = pair.replace('+', " ");
            let (key, value) = pair.split_once('=').unwrap_or((&pair, ""));
            if let (Ok(key), Ok(value)) = (unescape(key), unescape(value)) {
                values.entry(key).or_default().push(value);
            }
        }
        values
    }
}

fn read(text: &str, request: bool) -> Result<Url, Fault> {
    let has_control = text.bytes().any(|byte| byte.is_ascii_control());
    ensure(!has_control, "must not contain control characters")?;
    ensure(!text.starts_with(':'), "must have a scheme before the ':'")?;
    let (scheme, rest) = split_scheme(text);
    let (mut path, query) = rest.split_once('?').unwrap_or((rest, ""));
    let mut url = Url {
        scheme: scheme.to_ascii_lowercase(),
        raw_query: query.into(),
        ..Url::default()
    };
    if !path.starts_with('/') && text != "*" {
        if !scheme.is_empty() {
            return Ok(Url {
                opaque: path.into(),
                ..url
            });
        }
        ensure(!request, "must be an absolute URL or start with '/'")?;
        let first = path.split('/').next().unwrap_or_default();
        ensure(
            !first.contains(':'),
            "must have a valid scheme before the ':'",
        )?;
    }
    if let Some(rest) = path.strip_prefix("//")
        && (!scheme.is_empty() || !(request || rest.starts_with('/')))
    {
        let authority;
        (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        (url.user, url.host) = read_authority(authority)?;
    }
    Ok(Url {
        path: unescape(path)?,
        raw_path: path.into(),
        ..url
    })
}

fn split_scheme(text: &str) -> (&str, &str) {
    let is_scheme = |scheme: &str| {
        scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
    };
    text.split_once(':')
        .filter(|(scheme, _)| is_scheme(scheme))
        .unwrap_or(("", text))
}

fn read_authority(authority: &str) -> Result<(Option<String>, String), Fault> {
    let Some((user, host)) = authority.rsplit_once('@') else {
        return Ok((None, read_host(authority)?));
    };
    let is_valid = user.bytes().all(|byte| is_plain(byte, b":!$&'()*+,;=%@"));
    ensure(
        is_valid,
        "has a user name with characters that must be escaped",
    )?;
    unescape(user)?;
    Ok((Some(user.into()), read_host(host)?))
}

fn read_host(host: &str) -> Result<String, Fault> {
    const BAD_PORT: &str = "must have only digits in its port";
    let Some((_, bracketed)) = host.rsplit_once('[') else {
        ensure(
            host.rfind(':').is_none_or(|colon| is_port(&host[colon..])),
            BAD_PORT,
        )?;
        return unescape_host(host, |byte| !byte.is_ascii());
    };
    let closed = bracketed.rsplit_once(']');
    let (inside, port) = closed.ok_or(Fault::new("lacks the ']' that closes its host"))?;
    ensure(port.is_empty() || is_port(port), BAD_PORT)?;
    let (address, zone) = inside.split_at(inside.find("%25").unwrap_or(inside.len()));
    let zone = unescape_host(zone, |byte| {
        byte == b' ' || (byte.is_ascii() && is_host_byte(byte))
    })?;
    let is_valid = address.parse::<Ipv6Addr>().is_ok() && zone != "%";
    ensure(is_valid, "must have an IPv6 address between its brackets")?;
    Ok(format!("[{address}{zone}]{port}"))
}

fn is_port(text: &str) -> bool {
    text.strip_prefix(':')
        .is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))
}

fn split_port(host: &str) -> (&str, &str) {
    match host.rfind(':') {
        Some(colon) if is_port(&host[colon..]) => (&host[..colon], &host[colon + 1..]),
        _ => (host, ""),
    }
}

fn is_plain(byte: u8, also: &[u8]) -> bool {
    byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte) || also.contains(&byte)
}

fn is_host_byte(byte: u8) -> bool {
    !byte.is_ascii() || is_plain(byte, b"!$&'()*+,;=:[]<>\"%")
}

fn unescape_host(host: &str, may_be_escaped: fn(u8) -> bool) -> Result<String, Fault> {
    if let Some(other) = host.bytes().find(|&byte| !is_host_byte(byte)) {
        return Err(Fault::new(format!(
            "must not have {:?} in its host",
            char::from(other)
        )));
    }
    let mut escaped = host.split('%').skip(1).filter_map(escaped_byte);
    let is_valid = escaped.all(|byte| byte == b'%' || may_be_escaped(byte));
    ensure(is_valid, "has an escape that a host cannot have")?;
    unescape(host)
}

fn escaped_byte(after_percent: &str) -> Option<u8> {
    number(after_percent.get(..2)?, 16).map(|byte| byte as u8)
}

fn unescape_bytes(text: &str) -> Option<Vec<u8>> {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next()?);
    for piece in pieces {
        bytes.push(escaped_byte(piece)?);
        bytes.extend(&piece.as_bytes()[2..]);
    }
    Some(bytes)
}

fn unescape(text: &str) -> Result<String, Fault> {
    let bytes =
        unescape_bytes(text).ok_or(Fault::new("must have two hex digits after each '%'"))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
