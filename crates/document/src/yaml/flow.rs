//! Lists in `[]` and maps in `{}`, where indentation means nothing.

use super::Parser;
use super::keys::{Entries, Key};
use super::node::{Content, Properties};
use crate::error::{ParseError, Parsed};
use crate::{Node, Span};

/// What is between two commas.
enum Element<'a> {
    /// A key, with the cursor at its `:` if it has one.
    Key(Key),
    Lone(Content<'a>, Properties<'a>),
}

impl<'a> Parser<'a> {
    pub(super) fn flow_list(&mut self, min_column: usize) -> Parsed<Node> {
        let opening = self.cursor.take_indicator();
        let list = self.builder.open_list(opening)?;
        while self.has_element(opening, b']')? {
            let start = self.cursor.at;
            let item = match self.flow_element(min_column)? {
                Element::Lone(content, properties) => self.finish(content, properties)?,
                Element::Key(key) => {
                    let mut pair = self.open_map(start)?;
                    self.flow_entry(&mut pair, key, min_column)?;
                    self.close_map(pair)
                }
            };
            self.builder.push(item)?;
            self.end_element(opening, b']')?;
        }
        let span = self.cursor.end_token(opening.range().start);
        Ok(self.builder.close_list(list, span))
    }

    pub(super) fn flow_map(&mut self, min_column: usize) -> Parsed<Node> {
        let opening = self.cursor.take_indicator();
        let mut entries = self.open_map(opening.range().start)?;
        while self.has_element(opening, b'}')? {
            match self.flow_element(min_column)? {
                Element::Key(key) => self.flow_entry(&mut entries, key, min_column)?,
                Element::Lone(content, properties) => {
                    let key = self.key(content, properties)?;
                    let value = key.without_value();
                    self.add(&mut entries, key, value)?;
                }
            }
            self.end_element(opening, b'}')?;
        }
        Ok(self.close_map(entries))
    }

    /// Moves to the next element, or past the closing bracket.
    fn has_element(&mut self, opening: Span, closer: u8) -> Parsed<bool> {
        self.cursor.skip_to_flow_token();
        match self.cursor.peek() {
            _ if self.cursor.is_at_document_end() => Err(self.unclosed(opening)),
            byte if byte == closer => {
                self.cursor.take_indicator();
                Ok(false)
            }
            b',' | b':' | b']' | b'}' => {
                let found = char::from(self.cursor.peek());
                let error = self
                    .cursor
                    .error(&format!("a value is needed before this `{found}`"));
                Err(error.hint("inside `[]` or `{}`, a string that starts with `:` needs quotes"))
            }
            _ => Ok(true),
        }
    }

    fn end_element(&mut self, opening: Span, closer: u8) -> Parsed<()> {
        self.cursor.skip_to_flow_token();
        match self.cursor.peek() {
            b',' => drop(self.cursor.take_indicator()),
            byte if byte == closer => {}
            _ if self.cursor.is_at_document_end() => return Err(self.unclosed(opening)),
            b':' | b'-' if self.cursor.line_start > opening.range().start => {
                return Err(self.unclosed(opening));
            }
            _ => {
                let message = format!("`,` or `{}` is needed here", char::from(closer));
                let hint = "inside `[]` or `{}`, a string that holds any of `,?[]{}` needs quotes";
                return Err(self.cursor.error(&message).hint(hint));
            }
        }
        Ok(())
    }

    fn flow_element(&mut self, min_column: usize) -> Parsed<Element<'a>> {
        let start = self.cursor.at;
        let explicit = self.cursor.peek() == b'?';
        if explicit {
            self.cursor.take_indicator();
        }
        let (content, properties) = self.flow_content(min_column)?;
        self.cursor.skip_to_flow_token();
        if explicit || (self.cursor.peek() == b':' && self.fits_a_key(start)) {
            return self.key(content, properties).map(Element::Key);
        }
        Ok(Element::Lone(content, properties))
    }

    fn flow_entry(&mut self, entries: &mut Entries, key: Key, min_column: usize) -> Parsed<()> {
        let mut value = key.without_value();
        if self.cursor.peek() == b':' {
            self.cursor.take_indicator();
            let (content, properties) = self.flow_content(min_column)?;
            value = self.finish(content, properties)?;
        }
        self.add(entries, key, value)
    }

    fn flow_content(&mut self, min_column: usize) -> Parsed<(Content<'a>, Properties<'a>)> {
        let mut last = Span::new(self.cursor.token_end - 1, self.cursor.token_end);
        let mut properties = Properties::default();
        self.cursor.skip_to_flow_token();
        while let Some(span) = self.property(&mut properties)? {
            last = span;
            self.cursor.skip_to_flow_token();
        }
        let cursor = &self.cursor;
        let is_left_out = matches!(cursor.peek(), b',' | b':' | b'?' | b']' | b'}')
            || cursor.is_at_indicator(b'-')
            || cursor.is_at_document_end();
        let content = match is_left_out {
            true if properties.is_empty() && cursor.peek() == b'-' => {
                return Err(cursor.error("a `-` cannot start an item inside `[]` or `{}`"));
            }
            true => Content::nothing(last),
            false => self.inline_content(min_column, true)?,
        };
        Ok((content, properties))
    }

    fn unclosed(&self, opening: Span) -> Box<ParseError> {
        let bracket = &self.cursor.text[opening.range()];
        ParseError::syntax(opening, format!("this `{bracket}` is never closed"))
    }
}
