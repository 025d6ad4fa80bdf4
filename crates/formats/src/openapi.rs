//! The values of `format` that the server enforces on the strings of custom resources.

use std::net::Ipv6Addr;
use std::sync::LazyLock;

use crate::regex::Regex;
use crate::scan::{number, split_digits};
use crate::{base64, duration, email, ip, time, url};

/// The test for `format`, or none if the server ignores it, as 1.34 does `int32` and `k8s-short-name`.
pub fn checker(format: &str) -> Option<fn(&str) -> bool> {
    // The server drops the dashes from a format's name, and minds its case.
    Some(match format.replace('-', "").as_str() {
        "bsonobjectid" => |text| is_hex(text, 24),
        "byte" => {
            |text| !text.is_empty() && !text.contains(['\r', '\n']) && base64::decode(text).is_ok()
        }
        "cidr" => |text| ip::Cidr::parse_legacy(text).is_ok(),
        "creditcard" => is_credit_card,
        "date" => |text| time::parse_date(text).is_ok(),
        "datetime" => is_date_time,
        "duration" => |text| duration::parse_openapi(text).is_ok(),
        "email" => email::is_address,
        "hexcolor" => |text| {
            [3, 6]
                .iter()
                .any(|&n| is_hex(text.strip_prefix('#').unwrap_or(text), n))
        },
        "hostname" => is_hostname,
        "ipv4" => |text| text.contains('.') && ip::parse_legacy(text).is_ok(),
        "ipv6" => |text| text.parse::<Ipv6Addr>().is_ok(),
        "isbn" => |text| is_isbn10(text) || is_isbn13(text),
        "isbn10" => is_isbn10,
        "isbn13" => is_isbn13,
        "mac" => is_mac,
        "password" => |_| true,
        "rgbcolor" => is_rgb_color,
        "ssn" => |text| has_shape(&text.replace(' ', "-"), "999-99-9999"),
        "uri" => |text| url::parse_request_uri(text).is_ok(),
        "uuid" => |text| uuid_marks(text).is_some(),
        "uuid3" => |text| matches!(uuid_marks(text), Some((3, _))),
        "uuid4" => |text| matches!(uuid_marks(text), Some((4, 8..=11))),
        "uuid5" => |text| matches!(uuid_marks(text), Some((5, 8..=11))),
        _ => return None,
    })
}

fn is_hex(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Whether `text` is `shape`, with any digit for each 9.
fn has_shape(text: &str, shape: &str) -> bool {
    text.bytes()
        .map(|byte| if byte.is_ascii_digit() { b'9' } else { byte })
        .eq(shape.bytes())
}

/// The version and the variant of a UUID, whose dashes are optional.
fn uuid_marks(text: &str) -> Option<(u32, u32)> {
    let mut rest = text;
    let mut firsts = [0; 5];
    for (index, length) in [8, 4, 4, 4, 12].into_iter().enumerate() {
        let start = rest.strip_prefix('-').filter(|_| index > 0).unwrap_or(rest);
        let group;
        (group, rest) = start
            .split_at_checked(length)
            .filter(|(group, _)| is_hex(group, length))?;
        firsts[index] = number(&group[..1], 16)?;
    }
    rest.is_empty().then_some((firsts[2], firsts[3]))
}

/// Looser than RFC 3339: any mark may stand before the decimals, and anything after a second `T`.
fn is_date_time(text: &str) -> bool {
    let mut parts = text.split(['T', 't']);
    let (Some(date), Some(time)) = (parts.next(), parts.next()) else {
        return false;
    };
    let Some((clock, rest)) = time.split_at_checked(8) else {
        return false;
    };
    let is_zone = |zone| {
        ["Z", "z", "+99:99", "-99:99"]
            .iter()
            .any(|shape| has_shape(zone, shape))
    };
    let (decimals, zone) = split_digits(rest.strip_prefix(|c| c != '\n').unwrap_or_default());
    time::parse_date(date).is_ok()
        && has_shape(clock, "99:99:99")
        && clock
            .split(':')
            .zip(["23", "59", "59"])
            .all(|(part, most)| part <= most)
        && (is_zone(rest) || (!decimals.is_empty() && is_zone(zone)))
}

/// One label, with a dash only in second place, or several, of which the last is all letters.
fn is_hostname(text: &str) -> bool {
    static NAME: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let plain = r"[\pL\pS0-9]";
        Regex::new(&format!(
            r"^({plain}-?{plain}*|({plain}(-*{plain})*\.)+\pL\pL+)$"
        ))
        .ok()
    });
    text.len() <= 255
        && text.split('.').all(|label| label.len() <= 63)
        && NAME.as_ref().is_some_and(|name| name.is_match(text))
}

fn is_mac(text: &str) -> bool {
    [(':', 2), ('-', 2), ('.', 4)]
        .into_iter()
        .any(|(separator, width)| {
            let groups = text.split(separator);
            matches!(groups.clone().count() * width / 2, 6 | 8 | 20)
                && groups.into_iter().all(|group| is_hex(group, width))
        })
}

fn is_rgb_color(text: &str) -> bool {
    let is_level = |level: &str| {
        level
            .parse::<u8>()
            .is_ok_and(|value| value.to_string() == level)
    };
    let levels = text
        .strip_prefix("rgb(")
        .and_then(|rest| rest.strip_suffix(')'));
    levels.is_some_and(|levels| {
        levels.split(',').count() == 3 && levels.split(',').map(str::trim_ascii).all(is_level)
    })
}

fn isbn_digits(text: &str) -> Option<Vec<u32>> {
    let marks = text
        .chars()
        .filter(|&c| c != '-' && !c.is_ascii_whitespace());
    marks
        .map(|c| if c == 'X' { Some(10) } else { c.to_digit(10) })
        .collect()
}

fn is_isbn10(text: &str) -> bool {
    isbn_digits(text).is_some_and(|digits| {
        digits.len() == 10
            && !digits[..9].contains(&10)
            && digits
                .iter()
                .zip(1..)
                .map(|(digit, weight)| digit * weight)
                .sum::<u32>()
                % 11
                == 0
    })
}

fn is_isbn13(text: &str) -> bool {
    isbn_digits(text).is_some_and(|digits| {
        let weighted = digits
            .iter()
            .zip([1, 3].iter().cycle())
            .map(|(digit, weight)| digit * weight);
        digits.len() == 13 && !digits.contains(&10) && weighted.sum::<u32>() % 10 == 0
    })
}

fn is_credit_card(text: &str) -> bool {
    let digits: Vec<u32> = text.chars().filter_map(|c| c.to_digit(10)).collect();
    let issuer = digits
        .iter()
        .take(4)
        .fold(0, |number, digit| number * 10 + digit);
    let is_issued = matches!(
        (digits.len(), issuer),
        (13 | 16, 4000..=4999)
            | (14, 3000..=3059 | 3600..=3699 | 3800..=3899)
            | (15, 1800 | 2131 | 3400..=3499 | 3700..=3799)
            | (16, 3500..=3599 | 5100..=5599 | 6011 | 6500..=6599)
    );
    let doubled = digits
        .iter()
        .rev()
        .zip([1, 2].iter().cycle())
        .map(|(digit, weight)| digit * weight);
    is_issued && doubled.map(|value| value / 10 + value % 10).sum::<u32>() % 10 == 0
}
