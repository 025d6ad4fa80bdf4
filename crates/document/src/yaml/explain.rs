//! The parser's complaints, in words that say what to change.

use granit_parser::{ErrorKind, ScanError};

use super::dialect;
use crate::builder::too_deep;
use crate::error::Fault;
use crate::{ReadErrorKind, Span};

const QUOTE_IT: &str = "quote the value";
const LINE_UP: &str = "line it up with the entries that it belongs with";

pub(super) fn scan_error(text: &str, error: &ScanError) -> Box<Fault> {
    let at = text.floor_char_boundary(error.marker().byte_offset().unwrap_or_default());
    let span = Span::new(at, text.ceil_char_boundary(at + 1));
    let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let line = &text[line_start..];
    let indentation = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
    let fault = |message: &str| Fault::syntax(span, message);
    if ["<<<<<<< ", ">>>>>>> "].iter().any(|m| line.starts_with(m)) {
        return fault("this line is a mark left by a merge conflict");
    }
    match (error.kind(), indentation.find('\t')) {
        (ErrorKind::RecursionLimitExceeded, _) => too_deep(span),
        (ErrorKind::UnknownAnchor, _) => {
            fault("no anchor of this name comes earlier in the document")
                .hint("a string that starts with `*` needs quotes")
        }
        (ErrorKind::UnclosedQuotedScalar, _) => fault("this quote is never closed"),
        (ErrorKind::UnclosedFlowCollection { open }, _) => {
            fault(&format!("this `{open}` is never closed"))
        }
        (ErrorKind::UnknownQuotedScalarEscape, _) => fault("this string holds an unknown escape")
            .hint("write `\\\\` for a backslash, or use single quotes"),
        (
            ErrorKind::InvalidTrailingSingleQuotedScalar
            | ErrorKind::InvalidTrailingDoubleQuotedScalar,
            _,
        ) => fault("text follows the closing quote").hint("put quotes around the whole value"),
        (_, Some(tab)) => dialect::tab(line_start + tab),
        (ErrorKind::MappingValueNotAllowed | ErrorKind::InvalidColonPlacement, _) => {
            fault("a `:` cannot start a value here")
                .hint("check the indentation of this line, and quote a value that holds `: `")
        }
        (ErrorKind::ExpectedBlockMappingKey | ErrorKind::ExpectedBlockSequenceEntry, _)
            if at == line_start + indentation.len() =>
        {
            fault("this line does not fit the indentation above it").hint(LINE_UP)
        }
        (ErrorKind::SimpleKeyExpected | ErrorKind::InvalidSimpleKey, _) => {
            fault("a key and a `:` are needed here").hint("put a space after the colon of a key")
        }
        (ErrorKind::BlockSequenceEntryNotAllowed, _) => {
            fault("a list cannot start here").hint("start it on the next line, or quote the `-`")
        }
        (ErrorKind::UnexpectedCharacter { .. }, _) => {
            fault("a value without quotes cannot start with this character").hint(QUOTE_IT)
        }
        _ => fault(&format!("this is not valid YAML: {}", error.info())),
    }
}

/// Blames a template's `{{`, if one comes by the line of the fault and where YAML would trip on it.
pub(super) fn as_template(text: &str, fault: Box<Fault>) -> Box<Fault> {
    if fault.kind != ReadErrorKind::Syntax {
        return fault;
    }
    let mut offset = 0;
    let mut last = None;
    for line in text.split_inclusive('\n') {
        if offset > fault.span.range().start {
            break;
        }
        last = template_action(line).map(|at| offset + at).or(last);
        offset += line.len();
    }
    // One in a block scalar further up is harmless, and not what went wrong.
    let is_near = |&at: &usize| text[at..offset].lines().count() <= 2;
    let Some(start) = last.filter(is_near) else {
        return fault;
    };
    let length = text[start..offset].find("}}").map_or(2, |end| end + 2);
    let message = "this is a template, not a manifest";
    Fault::new(
        ReadErrorKind::Template,
        Span::new(start, start + length),
        message,
    )
    .hint("check what it renders: `helm template CHART | kubemodel validate -`")
}

fn template_action(line: &str) -> Option<usize> {
    let at = line.find("{{").or_else(|| line.find("{%"))?;
    let before = line[..at].trim_end();
    (before.is_empty() || before.ends_with([':', '-'])).then_some(at)
}
