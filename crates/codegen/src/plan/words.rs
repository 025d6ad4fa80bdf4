//! Keys and values, which may be any text, as ASCII names.

use std::borrow::Cow;
use std::collections::HashSet;

/// Names are cut here, so that each can be a file's name.
const LONGEST: usize = 120;

/// The words of a key: `podIPs` has `pod` and `IPs`. There is always one.
pub(crate) fn split(key: &str) -> Vec<Cow<'_, str>> {
    let mut words = Vec::new();
    for run in key.split(|c: char| !c.is_alphanumeric()) {
        if run.is_ascii() {
            words.extend(split_at_capitals(run).map(Cow::Borrowed));
        } else {
            words.push(run.chars().map(in_ascii).collect::<String>().into());
        }
    }
    if words.is_empty() {
        words.extend(key.chars().map(symbol));
    }
    if words.is_empty() {
        words.push("empty".into());
    }
    words
}

fn split_at_capitals(run: &str) -> impl Iterator<Item = &str> {
    let bytes = run.as_bytes();
    let has_lower = bytes.iter().any(u8::is_ascii_lowercase);
    let ends =
        (1..=bytes.len()).filter(move |&i| i == bytes.len() || has_lower && starts_word(bytes, i));
    ends.scan(0, |start, end| {
        Some(&run[std::mem::replace(start, end)..end])
    })
}

fn starts_word(bytes: &[u8], index: usize) -> bool {
    let ends_acronym = match &bytes[index + 1..] {
        // `URLs` and `IPv6` are one word each.
        [b's'] | [b's', b'A'..=b'Z', ..] | [b'v', b'0'..=b'9', ..] => false,
        rest => rest.first().is_some_and(u8::is_ascii_lowercase),
    };
    bytes[index].is_ascii_uppercase() && (!bytes[index - 1].is_ascii_uppercase() || ends_acronym)
}

fn in_ascii(c: char) -> String {
    if c.is_ascii_alphanumeric() {
        c.to_string()
    } else {
        format!("u{:x}", u32::from(c))
    }
}

fn symbol<'a>(c: char) -> Cow<'a, str> {
    Cow::Borrowed(match c {
        '=' => "equal",
        '!' => "not",
        '~' => "tilde",
        '<' => "less",
        '>' => "greater",
        '*' => "star",
        '+' => "plus",
        '-' => "minus",
        '/' => "slash",
        '.' => "dot",
        ',' => "comma",
        ':' => "colon",
        '_' => "underscore",
        '%' => "percent",
        '&' => "and",
        '|' => "or",
        ' ' => "space",
        other => return in_ascii(other).into(),
    })
}

/// `podIPs` as `pod_ips`.
pub(crate) fn snake(key: &str) -> String {
    let mut name = split(key).join("_");
    name.make_ascii_lowercase();
    name.truncate(LONGEST);
    name
}

/// `podIPs` as `PodIPs`, and `MAX_SIZE` as `MaxSize`.
pub(crate) fn pascal(key: &str) -> String {
    capitalized(key, key.bytes().any(|byte| byte.is_ascii_lowercase()))
}

/// `podIPs` as `PodIps`.
pub(crate) fn pascal_without_acronyms(key: &str) -> String {
    capitalized(key, false)
}

fn capitalized(key: &str, keep_capitals: bool) -> String {
    let mut name = String::with_capacity(key.len());
    for word in split(key) {
        let start = name.len();
        name.push_str(&word);
        if !keep_capitals {
            name[start..].make_ascii_lowercase();
        }
        name[start..=start].make_ascii_uppercase();
    }
    name.truncate(LONGEST);
    name
}

/// One of what `name` names several of.
pub(crate) fn singular(name: &str) -> String {
    const ENDINGS: &[(&str, &str)] = &[
        ("analyses", "analysis"),
        ("statuses", "status"),
        ("aliases", "alias"),
        ("indices", "index"),
        ("caches", "cache"),
        ("cookies", "cookie"),
        ("series", "series"),
        ("kubernetes", "kubernetes"),
        ("https", "https"),
        ("alias", "alias"),
        ("tls", "tls"),
        ("dns", "dns"),
        ("aws", "aws"),
        ("cors", "cors"),
        ("sses", "ss"),
        ("shes", "sh"),
        ("ches", "ch"),
        ("xes", "x"),
        ("ies", "y"),
        ("ss", "ss"),
        ("us", "us"),
        ("sis", "sis"),
        ("s", ""),
    ];
    let lower = name.to_ascii_lowercase();
    let ending = ENDINGS.iter().find(|(plural, _)| lower.ends_with(plural));
    let Some((plural, one)) = ending.filter(|_| name.len() > 2 && name.ends_with('s')) else {
        return name.to_owned();
    };
    let shared = plural
        .bytes()
        .zip(one.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    format!(
        "{}{}",
        &name[..name.len() - plural.len() + shared],
        &one[shared..]
    )
}

/// How a key is written, from the most usual way to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Style {
    Camel,
    Pascal,
    Lower,
    Snake,
    Kebab,
    Upper,
    Other,
}

impl Style {
    fn of(key: &str) -> Self {
        let has = |test: fn(&u8) -> bool| key.as_bytes().iter().any(test);
        let (lower, upper) = (has(u8::is_ascii_lowercase), has(u8::is_ascii_uppercase));
        match key.bytes().find(|byte| !byte.is_ascii_alphanumeric()) {
            _ if upper && !lower => Self::Upper,
            Some(b'_') => Self::Snake,
            Some(b'-') => Self::Kebab,
            Some(_) => Self::Other,
            None if !upper => Self::Lower,
            None if key.as_bytes()[0].is_ascii_uppercase() => Self::Pascal,
            None => Self::Camel,
        }
    }
}

/// A different name for each of `keys`, none of them `reserved`.
///
/// Where two keys would get the same name, the one in the more usual style has the name, and the other
/// has its style added: `auto_scaler` and `auto_scaler_kebab`. `separator` comes before what is added.
pub(crate) fn distinct(
    keys: &[&str],
    reserved: &[&str],
    separator: &str,
    spell: impl Fn(&str) -> String,
) -> Vec<String> {
    let mut names: Vec<String> = keys.iter().map(|key| spell(key)).collect();
    let mut order: Vec<usize> = (0..keys.len()).collect();
    let rank = |key: &str| match Style::of(key) {
        Style::Lower => Style::Camel,
        style => style,
    };
    order.sort_by_cached_key(|&index| (rank(keys[index]), keys[index]));
    let mut taken: HashSet<String> = reserved.iter().map(|&name| name.to_owned()).collect();
    order.retain(|&index| !taken.insert(names[index].clone()));
    for index in order {
        let mut style = format!("{:?}", Style::of(keys[index]));
        if !separator.is_empty() {
            style.make_ascii_lowercase();
        }
        let stem = format!("{}{separator}{style}", names[index]);
        let (mut name, mut number) = (stem.clone(), 1);
        while !taken.insert(name.clone()) {
            number += 1;
            name = format!("{stem}{number}");
        }
        names[index] = name;
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spells_any_key() {
        for (key, as_snake, as_pascal) in [
            ("setWeight", "set_weight", "SetWeight"),
            ("podIPs", "pod_ips", "PodIPs"),
            ("HTTPRoute", "http_route", "HTTPRoute"),
            ("enableIPv6", "enable_ipv6", "EnableIPv6"),
            ("s3Bucket", "s3_bucket", "S3Bucket"),
            ("MAX_SIZE", "max_size", "MaxSize"),
            ("../a.b/c", "a_b_c", "ABC"),
            ("!=", "not_equal", "NotEqual"),
            ("größe", "gruf6udfe", "Gruf6udfe"),
            ("", "empty", "Empty"),
        ] {
            assert_eq!((&*snake(key), &*pascal(key)), (as_snake, as_pascal));
        }
    }

    #[test]
    fn makes_plurals_singular() {
        let plurals = "Steps Analyses Policies Addresses Matches PodIPs Status Tls Match Prefixes";
        let singulars: Vec<_> = plurals.split(' ').map(singular).collect();
        assert_eq!(
            singulars.join(" "),
            "Step Analysis Policy Address Match PodIP Status Tls Match Prefix"
        );
    }

    #[test]
    fn keys_that_would_get_one_name_get_different_ones() {
        let keys = ["a-b", "aB", "a_b", "a.b", "a/b", "rest"];
        assert_eq!(
            distinct(&keys, &["rest"], "_", snake),
            [
                "a_b_kebab",
                "a_b",
                "a_b_snake",
                "a_b_other",
                "a_b_other2",
                "rest_lower"
            ]
        );
    }
}
