//! The characters that YAML forbids.

use crate::error::{ParseError, Parsed};
use crate::{ReadErrorKind, Span};

/// Refuses control characters.
pub(super) fn check(text: &str) -> Parsed<()> {
    let is_unusual = |byte: u8| !matches!(byte, b' '..=b'~') & (byte != b'\n');
    let may_be_forbidden = |byte: u8| {
        (byte < b' ' && byte != b'\n' && byte != b'\r' && byte != b'\t')
            | (byte == 0x7F)
            | (byte == 0xC2)
            | (byte == 0xEF)
    };
    if !has_any(text, is_unusual) || !has_any(text, may_be_forbidden) {
        return Ok(());
    }
    if let Some((at, character)) = text.char_indices().find(|&(_, c)| is_forbidden(c)) {
        return Err(forbidden(text, at, character));
    }
    Ok(())
}

/// Without an early exit, this pass is vectorized.
fn has_any(text: &str, test: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(0, |any, byte| any | u8::from(test(byte))) != 0
}

fn is_forbidden(character: char) -> bool {
    match character {
        '\t' | '\n' | '\r' | '\u{85}' => false,
        '\u{FFFE}' | '\u{FFFF}' => true,
        _ => character.is_control(),
    }
}

fn forbidden(text: &str, at: usize, character: char) -> Box<ParseError> {
    let span = Span::new(at, at + character.len_utf8());
    if text.contains('\0') {
        let message = "this is not text: it holds NUL bytes";
        return ParseError::new(ReadErrorKind::Binary, span, message)
            .hint("save it as UTF-8, or as UTF-16 with a byte-order mark");
    }
    let code = u32::from(character);
    let message = format!("YAML does not allow the control character U+{code:04X}");
    ParseError::syntax(span, message).hint("remove it, or escape it inside double quotes")
}
