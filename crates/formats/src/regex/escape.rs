//! One character of a pattern, plain or escaped.

use super::PatternError;
use crate::scan::number;

/// Reads a character and gives its code, which an escape can make a surrogate.
pub(super) fn read_character(rest: &mut &str) -> Result<u32, PatternError> {
    let mut characters = rest.chars();
    let (code, after) = match characters.next() {
        None => return Err(PatternError::new("a '[' is never closed")),
        Some('\\') => read_escape(characters.as_str()).ok_or_else(|| {
            let escape: String = rest.chars().take(2).collect();
            PatternError::new(format!("Go has no escape {escape} of this form"))
        })?,
        Some(plain) => (plain.into(), characters.as_str()),
    };
    *rest = after;
    Ok(code)
}

fn read_escape(text: &str) -> Option<(u32, &str)> {
    let (letter, rest) = text.split_at_checked(1)?;
    let code = match letter.as_bytes()[0] {
        b'a' => 7,
        b'f' => 12,
        b'n' => 10,
        b'r' => 13,
        b't' => 9,
        b'v' => 11,
        b'x' => return read_hex(rest),
        b'0'..=b'7' => return read_octal(text),
        other if other.is_ascii_alphanumeric() => return None,
        punctuation => punctuation.into(),
    };
    Some((code, rest))
}

fn read_hex(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = match text.strip_prefix('{') {
        Some(braced) => braced.split_once('}')?,
        None => text.split_at_checked(2)?,
    };
    Some((
        number(digits, 16).filter(|&code| code <= char::MAX.into())?,
        rest,
    ))
}

fn read_octal(text: &str) -> Option<(u32, &str)> {
    let length = text
        .bytes()
        .take(3)
        .take_while(|byte| matches!(byte, b'0'..=b'7'))
        .count();
    let (digits, rest) = text.split_at(length);
    // A lone digit other than 0 would be a back-reference.
    Some((
        number(digits, 8).filter(|&code| code == 0 || length > 1)?,
        rest,
    ))
}
