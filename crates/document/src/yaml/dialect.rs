//! Where kubectl's YAML is stricter than the YAML 1.2 that the parser reads.

use crate::Span;
use crate::error::{Fault, Parsed};

/// Checks the escapes of a double-quoted scalar.
pub(super) fn check_escapes(text: &str, span: Span) -> Parsed<()> {
    let mut at = span.range().start;
    let bytes = &text.as_bytes()[..span.range().end];
    while let Some(found) = bytes.get(at..).and_then(|b| memchr::memchr(b'\\', b)) {
        at += found;
        let (length, hint) = match bytes[at + 1..] {
            [b'/', ..] => (2, "write `/` alone"),
            [
                b'u',
                b'd' | b'D',
                b'8' | b'9' | b'a' | b'b' | b'A' | b'B',
                ..,
            ] => (6, "write the character itself, or `\\U` and eight digits"),
            _ => {
                at += 2;
                continue;
            }
        };
        let message = "kubectl reads this escape in JSON, but not in YAML";
        return Err(Fault::syntax(Span::new(at, at + length), message).hint(hint));
    }
    Ok(())
}

/// Checks the name in `&name`.
pub(super) fn check_anchor(name: &str, span: Span) -> Parsed<()> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    if name.chars().all(allowed) {
        return Ok(());
    }
    let message = "the name of an anchor may hold only letters, digits, `-` and `_`";
    Err(Fault::syntax(span, message))
}

/// Checks a scalar without quotes inside `[]` or `{}`.
pub(super) fn check_flow_scalar(value: &str, span: Span) -> Parsed<()> {
    let message = if value.starts_with(':') {
        "inside `[]` or `{}`, a value that starts with `:` needs quotes"
    } else if value.contains('?') && !value.starts_with('?') {
        "inside `[]` or `{}`, a value that holds `?` needs quotes"
    } else {
        return Ok(());
    };
    Err(Fault::syntax(span, message))
}

/// Whether the scalar that ends at `end` is followed by a colon that, for kubectl, is part of it:
/// inside `[]` or `{}`, only a colon before white space starts a value.
pub(super) fn owns_next_colon(text: &str, end: usize) -> bool {
    matches!(text.as_bytes()[end..], [b':', b',' | b']' | b'}', ..])
}

/// Checks the white space and comments between two tokens outside `[]` and `{}`, where a tab may
/// neither start a line nor follow a `-`.
pub(super) fn check_gap(text: &str, gap: Span, after_plain: bool) -> Parsed<()> {
    let start = gap.range().start;
    let Some(gap) = text.get(gap.range()).filter(|gap| gap.contains('\t')) else {
        return Ok(());
    };
    // A scalar without quotes takes in the blank lines after it, tabs and all.
    let taken = if after_plain {
        gap.len() - gap.trim_start().len()
    } else {
        0
    };
    for (offset, _) in gap[taken..].match_indices('\t') {
        let at = start + taken + offset;
        let before = text[..at].trim_end_matches([' ', '-']);
        if before.is_empty() || before.ends_with(['\n', '\r']) {
            return Err(tab(at));
        }
    }
    Ok(())
}

pub(super) fn tab(at: usize) -> Box<Fault> {
    let message = "a tab cannot indent YAML";
    Fault::syntax(Span::new(at, at + 1), message).hint("use spaces")
}
