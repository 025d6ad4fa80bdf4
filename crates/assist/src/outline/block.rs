//! Block style, where indentation gives the path.

use kubemodel_document::Step;

use super::{MOST_LEVELS, Role, Token, flow, line_end, scalar, skip_spaces};

/// The open keys and items, each with its column.
#[derive(Default)]
struct Levels(Vec<(usize, Step)>);

impl Levels {
    fn path(&self) -> Vec<Step> {
        self.0.iter().map(|it| it.1.clone()).collect()
    }

    fn close(&mut self, column: usize) {
        self.0.retain(|it| it.0 < column);
    }

    /// A list may stand in the column of its key.
    fn open_item(&mut self, column: usize) {
        self.close(column + 1);
        match self.0.last_mut() {
            Some((own, Step::Index(index))) if *own == column => *index += 1,
            _ => self.0.push((column, Step::Index(0))),
        }
    }
}

pub(super) fn scan(text: &str, mut start: usize, tokens: &mut Vec<Token>) {
    let mut levels = Levels::default();
    while start < text.len() {
        start = scan_line(text, start, &mut levels, tokens);
    }
}

/// Gives the start of the next line to scan.
fn scan_line(text: &str, line: usize, levels: &mut Levels, tokens: &mut Vec<Token>) -> usize {
    let (mut at, mut role) = (skip_spaces(text, line), Role::Word);
    while levels.0.len() < MOST_LEVELS {
        let mut characters = text[at..].chars();
        let (first, is_alone) = (
            characters.next(),
            characters.next().is_none_or(char::is_whitespace),
        );
        let mut add = |role, levels: &Levels, range| {
            tokens.push(Token {
                role,
                path: levels.path(),
                range,
                is_in_flow: false,
            });
        };
        match first {
            None | Some('#' | '\r' | '\n') => break,
            Some('-') if is_alone && role == Role::Word => {
                levels.open_item(at - line);
                at = skip_spaces(text, at + 1);
            }
            Some('&' | '!') => {
                let length = text[at..]
                    .find(char::is_whitespace)
                    .unwrap_or(text.len() - at);
                at = skip_spaces(text, at + length);
            }
            Some('|' | '>') => {
                let lines = line_end(text, at)..block_end(text, at, levels.0.last().map(|it| it.0));
                add(Role::Block, levels, lines.clone());
                return lines.end;
            }
            Some('{' | '[') => {
                if role == Role::Word {
                    levels.close(at - line);
                }
                let column = levels.0.last().map(|it| it.0);
                return line_end(text, flow::scan(text, at, column, levels.path(), tokens));
            }
            Some(_) => {
                let (range, end) = scalar(text, at, false);
                let colon = skip_spaces(text, end);
                if role == Role::Word {
                    levels.close(at - line);
                }
                if role == Role::Value || !text[colon..].starts_with(':') {
                    add(role, levels, range);
                    break;
                }
                add(Role::Key, levels, range.clone());
                levels.0.push((at - line, Step::Field(text[range].into())));
                (at, role) = (skip_spaces(text, colon + 1), Role::Value);
            }
        }
    }
    line_end(text, at)
}

/// The end of the lines after the one at `at` that are blank, or deeper than `column`.
fn block_end(text: &str, at: usize, column: Option<usize>) -> usize {
    let start = line_end(text, at);
    let is_inside = |line: &&str| line.trim().is_empty() || Some(skip_spaces(line, 0)) > column;
    start
        + text[start..]
            .split_inclusive('\n')
            .take_while(is_inside)
            .map(str::len)
            .sum::<usize>()
}
