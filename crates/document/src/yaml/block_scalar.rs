//! Scalars that start with `|` or `>`.

use super::cursor::Cursor;
use crate::Span;
use crate::error::Parsed;

/// YAML's chomping: what happens to the line breaks at the end.
#[derive(Clone, Copy, PartialEq)]
enum Chomping {
    Strip,
    KeepOne,
    KeepAll,
}

impl Cursor<'_> {
    /// Reads a block scalar, whose lines start at `min_column` or beyond.
    pub fn block_scalar(&mut self, min_column: usize) -> Parsed<(String, Span)> {
        let folds = self.peek() == b'>';
        let start = self.take_indicator().range().start;
        let (chomping, extra) = self.block_scalar_header()?;
        let mut blank_lines = String::new();
        let stated = extra.map(|extra| min_column.saturating_sub(1) + extra);
        let deepest = self.skip_indentation(stated.unwrap_or(usize::MAX), &mut blank_lines)?;
        let indent = stated.unwrap_or(deepest.max(min_column).max(1));

        let mut text = String::new();
        let (mut line_break, mut last_was_indented) = ("", false);
        while self.column() == indent && !self.is_at_end() {
            let is_indented = matches!(self.peek(), b' ' | b'\t');
            if !folds || line_break != "\n" || is_indented || last_was_indented {
                text.push_str(line_break);
            } else if blank_lines.is_empty() {
                text.push(' ');
            }
            text.push_str(&blank_lines);
            blank_lines.clear();
            text.push_str(self.take_line());
            self.token_end = self.at;
            (line_break, last_was_indented) = (self.take_break().unwrap_or_default(), is_indented);
            self.skip_indentation(indent, &mut blank_lines)?;
        }
        if chomping != Chomping::Strip {
            text.push_str(line_break);
        }
        if chomping == Chomping::KeepAll {
            text.push_str(&blank_lines);
        }
        Ok((text, Span::new(start, self.token_end)))
    }

    /// Reads the rest of the first line: the chomping, and how far the text is indented, if stated.
    fn block_scalar_header(&mut self) -> Parsed<(Chomping, Option<usize>)> {
        let (mut chomping, mut extra) = (Chomping::KeepOne, None);
        loop {
            match self.peek() {
                b'-' if chomping == Chomping::KeepOne => chomping = Chomping::Strip,
                b'+' if chomping == Chomping::KeepOne => chomping = Chomping::KeepAll,
                digit @ b'1'..=b'9' if extra.is_none() => extra = Some(usize::from(digit - b'0')),
                _ => break,
            }
            self.take_indicator();
        }
        self.take_blanks();
        if self.peek() == b'#' {
            self.take_line();
        }
        if self.take_break().is_none() && !self.is_at_end() {
            let error = self.error("the text after `|` or `>` must start on the next line");
            return Err(error.hint("a string that starts with `|` or `>` needs quotes"));
        }
        Ok((chomping, extra))
    }

    /// Moves past blank lines and up to `indent` spaces, and returns the deepest column reached.
    fn skip_indentation(&mut self, indent: usize, blank_lines: &mut String) -> Parsed<usize> {
        let mut deepest = 0;
        while !self.is_at_end() {
            self.skip_spaces();
            self.at = self.line_start + self.column().min(indent);
            deepest = deepest.max(self.column());
            if self.peek() == b'\t' && self.column() < indent {
                return Err(self.tab());
            }
            match self.take_break() {
                Some(line_break) => blank_lines.push_str(line_break),
                None => break,
            }
        }
        Ok(deepest)
    }
}
