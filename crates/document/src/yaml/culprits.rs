//! The likelier cause of a syntax error: a template, or what pasting brought along.

use crate::error::Fault;
use crate::{ReadErrorKind, Span};

const NO_BREAK_SPACE: char = '\u{A0}';

/// Puts the blame on a known culprit, if there is one on the fault's line or the line above.
pub(super) fn blame(text: &str, fault: Box<Fault>) -> Box<Fault> {
    if fault.kind != ReadErrorKind::Syntax {
        return fault;
    }
    let at = text.floor_char_boundary(fault.span.range().start);
    let start_of_line = |at: usize| text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let line = start_of_line(at);
    let line_above = start_of_line(line.saturating_sub(1));
    let culprit = |start: usize| {
        let line = text[start..].lines().next()?;
        let mut fault = template(line).or_else(|| pasted(line))?;
        let within = fault.span.range();
        fault.span = Span::new(start + within.start, start + within.end);
        Some(fault)
    };
    culprit(line)
        .or_else(|| culprit(line_above))
        .or_else(|| culprit(0).filter(|_| text.starts_with("//")))
        .unwrap_or(fault)
}

/// A `{{ … }}` or `{% … %}` that stands for a whole key, value or line.
fn template(line: &str) -> Option<Box<Fault>> {
    let start = line.find("{{").or_else(|| line.find("{%"))?;
    let before = line[..start].trim_end();
    if !before.is_empty() && !before.ends_with([':', '-']) {
        return None;
    }
    let end = line.rfind('}').filter(|&end| end > start);
    let span = Span::new(start, end.map_or(line.len(), |end| end + 1));
    let fault = Fault::new(
        ReadErrorKind::Template,
        span,
        "this is a template, not a manifest",
    );
    Some(fault.hint("check what it renders, as in `helm template CHART | kubemodel validate -`"))
}

fn pasted(line: &str) -> Option<Box<Fault>> {
    let whole = Span::new(0, line.len());
    if line.starts_with("```") {
        return Some(Fault::syntax(whole, "this is Markdown's code fence").hint("remove the line"));
    }
    if line.starts_with("//") {
        return Some(Fault::syntax(
            whole,
            "neither YAML nor JSON has `//` comments",
        ));
    }
    let at = line.find(NO_BREAK_SPACE)?;
    let before = line[..at].trim_end();
    let span = Span::new(at, at + NO_BREAK_SPACE.len_utf8());
    (before.is_empty() || before.ends_with([':', '-']))
        .then(|| Fault::syntax(span, "this is a no-break space, U+00A0").hint("type a plain space"))
}
