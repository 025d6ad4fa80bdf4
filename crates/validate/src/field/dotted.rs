//! How rules write a chain of fields.

/// The names in a chain such as `template.spec`.
#[inline]
pub(crate) fn dotted(names: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(names);
    std::iter::from_fn(move || {
        let names = rest?;
        let (first, others) = cut_at(names, b'.').unzip();
        rest = others;
        first.or(Some(names))
    })
}

/// As `str::split_once` with an ASCII `separator`, and faster on texts this short.
#[inline]
pub(crate) fn cut_at(text: &str, separator: u8) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == separator)?;
    Some((&text[..at], &text[at + 1..]))
}
