//! Common causes of a syntax error: an unrendered template, or stray text from copying and pasting.

use crate::error::ParseError;
use crate::{ReadErrorKind, Span};

const NO_BREAK_SPACE: char = '\u{A0}';

/// Replaces a syntax error with a common cause, if one is on its line or the line above.
pub(super) fn refine(text: &str, error: Box<ParseError>) -> Box<ParseError> {
    if error.kind != ReadErrorKind::Syntax {
        return error;
    }
    let at = text.floor_char_boundary(error.span.range().start);
    let start_of_line = |at: usize| text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let line = start_of_line(at);
    let line_above = start_of_line(line.saturating_sub(1));
    let cause_in_line = |start: usize| {
        let line = text[start..].lines().next()?;
        let mut error = template(line).or_else(|| pasted(line))?;
        let within = error.span.range();
        error.span = Span::new(start + within.start, start + within.end);
        Some(error)
    };
    cause_in_line(line)
        .or_else(|| cause_in_line(line_above))
        .or_else(|| cause_in_line(0).filter(|_| text.starts_with("//")))
        .unwrap_or(error)
}

/// A `{{ … }}` or `{% … %}` that stands for a whole key, value or line.
fn template(line: &str) -> Option<Box<ParseError>> {
    let start = line.find("{{").or_else(|| line.find("{%"))?;
    let before = line[..start].trim_end();
    if !before.is_empty() && !before.ends_with([':', '-']) {
        return None;
    }
    let end = line.rfind('}').filter(|&end| end > start);
    let span = Span::new(start, end.map_or(line.len(), |end| end + 1));
    let error = ParseError::new(
        ReadErrorKind::Template,
        span,
        "this is a template, not a manifest",
    );
    Some(error.hint("check what it renders, as in `helm template CHART | kubemodel validate -`"))
}

fn pasted(line: &str) -> Option<Box<ParseError>> {
    let whole = Span::new(0, line.len());
    if line.starts_with("```") {
        return Some(
            ParseError::syntax(whole, "this is Markdown's code fence").hint("remove the line"),
        );
    }
    if line.starts_with("//") {
        return Some(ParseError::syntax(
            whole,
            "neither YAML nor JSON has `//` comments",
        ));
    }
    let at = line.find(NO_BREAK_SPACE)?;
    let before = line[..at].trim_end();
    let span = Span::new(at, at + NO_BREAK_SPACE.len_utf8());
    (before.is_empty() || before.ends_with([':', '-'])).then(|| {
        ParseError::syntax(span, "this is a no-break space, U+00A0").hint("type a plain space")
    })
}
