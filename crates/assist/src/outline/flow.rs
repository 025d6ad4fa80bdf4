//! Flow style and JSON, where brackets give the path.

use kubemodel_document::Step;

use super::{MOST_LEVELS, Role, Token, line_end, scalar, skip_spaces};

/// Scans the collection at `at`, and gives its end. One that is never closed ends before the next line
/// that is no deeper than `column`.
pub(super) fn scan(
    text: &str,
    mut at: usize,
    column: Option<usize>,
    mut path: Vec<Step>,
    tokens: &mut Vec<Token>,
) -> usize {
    // For each open collection, the length of its own path.
    let mut open = Vec::new();
    while let Some(&byte) = text
        .as_bytes()
        .get(at)
        .filter(|_| path.len() + open.len() < MOST_LEVELS)
    {
        let own = open.last().copied().unwrap_or(path.len());
        match byte {
            b'{' | b'[' => {
                open.push(path.len());
                path.extend((byte == b'[').then_some(Step::Index(0)));
            }
            b'}' | b']' => {
                path.truncate(own);
                open.pop();
                if open.is_empty() {
                    break;
                }
            }
            b',' => match path.get_mut(own) {
                Some(Step::Index(index)) => *index += 1,
                _ => path.truncate(own),
            },
            b'\n' => {
                let next = skip_spaces(text, at + 1);
                if Some(next - at - 1) <= column
                    && !text[next..].starts_with(['}', ']', '\r', '\n', '#'])
                {
                    break;
                }
            }
            b'#' => at = at.max(line_end(text, at).saturating_sub(2)),
            b' ' | b'\t' | b'\r' | b':' => {}
            _ if !text.is_char_boundary(at) => {}
            _ => {
                let (range, end) = scalar(text, at, true);
                let is_key = path.len() == own && text[skip_spaces(text, end)..].starts_with(':');
                let role = match path.get(own) {
                    Some(Step::Field(_)) => Role::Value,
                    None if is_key => Role::Key,
                    _ => Role::Word,
                };
                tokens.push(Token {
                    role,
                    path: path.clone(),
                    range: range.clone(),
                    is_in_flow: true,
                });
                path.extend(is_key.then(|| Step::Field(text[range].into())));
                at = end - 1;
            }
        }
        at += 1;
    }
    text.floor_char_boundary(at)
}
