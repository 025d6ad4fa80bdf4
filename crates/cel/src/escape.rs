//! How rules write the names of fields that are not identifiers: `a-b` is `a__dash__b`.

use std::borrow::Cow;

/// The words that cannot name a variable.
pub(crate) const RESERVED: [&str; 21] = [
    "as",
    "break",
    "const",
    "continue",
    "else",
    "false",
    "for",
    "function",
    "if",
    "import",
    "in",
    "let",
    "loop",
    "namespace",
    "null",
    "package",
    "return",
    "true",
    "var",
    "void",
    "while",
];

const ESCAPES: [(&str, &str); 4] = [
    ("__", "__underscores__"),
    (".", "__dot__"),
    ("-", "__dash__"),
    ("/", "__slash__"),
];

/// The identifier for the field `name`, if rules can reach it.
pub(crate) fn escape(name: &str) -> Option<Cow<'_, str>> {
    let can_be_escaped = name.starts_with(|c: char| !c.is_ascii_digit())
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "_.-/".contains(c));
    if RESERVED.contains(&name) {
        return Some(format!("__{name}__").into());
    }
    let apply = |text: Cow<'static, str>, (plain, escaped): &(&str, &str)| {
        text.replace(plain, escaped).into()
    };
    can_be_escaped.then(
        || match ESCAPES.iter().any(|(plain, _)| name.contains(plain)) {
            true => ESCAPES.iter().fold(name.to_owned().into(), apply),
            false => name.into(),
        },
    )
}

/// The field that `identifier` stands for.
#[inline]
pub(crate) fn unescape(identifier: &str) -> Cow<'_, str> {
    match identifier.bytes().any(|byte| byte == b'_') {
        true => replace_escapes(identifier),
        false => identifier.into(),
    }
}

fn replace_escapes(identifier: &str) -> Cow<'_, str> {
    let inner = identifier
        .strip_prefix("__")
        .and_then(|rest| rest.strip_suffix("__"));
    if let Some(word) = inner.filter(|word| RESERVED.contains(word)) {
        return word.into();
    }
    let mut name = String::new();
    let mut rest = identifier;
    while let Some(first) = rest.chars().next() {
        let plain = &rest[..first.len_utf8()];
        let known = ESCAPES
            .into_iter()
            .find(|(_, escaped)| rest.starts_with(escaped));
        let (meant, written) = known.unwrap_or((plain, plain));
        name.push_str(meant);
        rest = &rest[written.len()..];
    }
    name.into()
}
