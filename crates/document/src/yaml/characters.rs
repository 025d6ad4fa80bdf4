//! The characters that YAML 1.1 forbids, and those that it takes for line breaks.

use std::borrow::Cow;

use crate::error::{Fault, Parsed};
use crate::{ReadErrorKind, Span};

const NEXT_LINE: char = '\u{85}';
const SEPARATORS: [char; 2] = ['\u{2028}', '\u{2029}'];

/// Refuses control characters, and spells U+0085 as a line break of the same length.
pub(super) fn check(text: &str) -> Parsed<Cow<'_, str>> {
    // Without an early exit, this pass is vectorized.
    let is_suspect = |byte: u8| {
        (byte < b' ' && byte != b'\n' && byte != b'\r' && byte != b'\t')
            | (byte == 0x7F)
            | (byte == 0xC2)
            | (byte == 0xEF)
    };
    if !text.bytes().fold(false, |any, byte| any | is_suspect(byte)) {
        return Ok(text.into());
    }
    if let Some((at, character)) = text.char_indices().find(|&(_, c)| is_forbidden(c)) {
        return Err(forbidden(text, at, character));
    }
    Ok(text.replace(NEXT_LINE, "\r\n").into())
}

fn is_forbidden(character: char) -> bool {
    match character {
        '\t' | '\n' | '\r' | NEXT_LINE => false,
        '\u{FFFE}' | '\u{FFFF}' => true,
        _ => character.is_control(),
    }
}

fn forbidden(text: &str, at: usize, character: char) -> Box<Fault> {
    let span = Span::new(at, at + character.len_utf8());
    if text.contains('\0') {
        let message = "this is not text: it holds NUL bytes";
        return Fault::new(ReadErrorKind::Binary, span, message)
            .hint("UTF-16 is read only when it starts with a byte-order mark");
    }
    let code = u32::from(character);
    let message = format!("YAML does not allow the control character U+{code:04X}");
    Fault::syntax(span, message).hint("remove it, or escape it inside double quotes")
}

/// U+2028 and U+2029 are kept inside a scalar, as the parser keeps them, but between two entries
/// they end the line. This is the text for that second reading, with every offset unchanged.
pub(super) fn with_separators_as_breaks(text: &str) -> Option<String> {
    text.contains(SEPARATORS)
        .then(|| text.replace(SEPARATORS, " \r\n"))
}
