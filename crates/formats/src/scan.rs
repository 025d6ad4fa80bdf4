//! Small steps that the parsers share.

/// The leading ASCII digits, and the rest.
pub(crate) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// Whether the text starts with a minus, and the rest after any sign.
pub(crate) fn split_sign(text: &str) -> (bool, &str) {
    (
        text.starts_with('-'),
        text.strip_prefix(['-', '+']).unwrap_or(text),
    )
}

/// The number that `text` spells, if it is one or more digits and nothing else.
pub(crate) fn number(text: &str, radix: u32) -> Option<u32> {
    u32::from_str_radix(text, radix)
        .ok()
        .filter(|_| !text.starts_with('+'))
}
