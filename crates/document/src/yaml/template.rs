//! Telling a template that has not been rendered from YAML that is merely broken.

use crate::error::Fault;
use crate::{ReadErrorKind, Span};

/// Blames the fault on a template action, if one that YAML would trip on is on its line or the last.
pub(super) fn blame(text: &str, fault: Box<Fault>) -> Box<Fault> {
    if fault.kind != ReadErrorKind::Syntax {
        return fault;
    }
    let at = text.floor_char_boundary(fault.span.range().start);
    let start_of_line = |at: usize| text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let line = start_of_line(at);
    let line_above = start_of_line(line.saturating_sub(1));
    let Some(span) = action(text, line).or_else(|| action(text, line_above)) else {
        return fault;
    };
    Fault::new(
        ReadErrorKind::Template,
        span,
        "this is a template, not a manifest",
    )
    .hint("check what it renders, as in `helm template CHART | kubemodel validate -`")
}

/// The `{{ … }}` or `{% … %}` that stands for a whole key, value or line.
fn action(text: &str, line_start: usize) -> Option<Span> {
    let line = text[line_start..].lines().next()?;
    let start = line.find("{{").or_else(|| line.find("{%"))?;
    let before = line[..start].trim_end();
    let end = line.rfind('}').filter(|&end| end > start);
    let end = end.map_or(line.len(), |end| end + 1);
    (before.is_empty() || before.ends_with([':', '-']))
        .then(|| Span::new(line_start + start, line_start + end))
}
