//! Lists and maps that are laid out by indentation.

use super::Parser;
use super::keys::{Entries, Key};
use super::node::{Content, Properties, combine};
use crate::error::{ParseError, Parsed};
use crate::{Node, Span};

/// What surrounds a node.
#[derive(Clone, Copy)]
pub(super) struct Context {
    /// The least column at which the node may start a line.
    min_column: usize,
    /// The `-`, `?` or `:` before it, which stands for the node if that is left out.
    after: Span,
    /// Whether a list or a map may start on the line of that indicator.
    may_open: bool,
    /// In a map, the `-` of a list may be in the column of the keys.
    in_map: bool,
}

impl Context {
    pub fn root(may_open: bool) -> Self {
        Self {
            min_column: 0,
            after: Span::NONE,
            may_open,
            in_map: false,
        }
    }
}

/// How a node starts. Collections are read once this is known, which keeps the stack shallow.
enum Start<'a> {
    Whole(Content<'a>),
    List,
    Map { start: usize, first: Option<Key> },
}

impl<'a> Parser<'a> {
    pub(super) fn block_node(&mut self, context: Context) -> Parsed<Node> {
        self.cursor.skip_to_next_line();
        self.cursor.skip_to_block_token(context.may_open)?;
        if (context.may_open || self.cursor.starts_line()) && !self.is_left_out(context) {
            let start = self.cursor.at;
            if let first @ Some(_) = self.cursor.simple_key() {
                return self.block_map(start, first);
            } else if self.cursor.is_at_indicator(b'-') {
                return self.block_list(context);
            }
        }
        self.any_block_node(context)
    }

    #[inline(never)]
    fn any_block_node(&mut self, context: Context) -> Parsed<Node> {
        let mut properties = Properties::default();
        let content = match self.block_start(context, &mut properties)? {
            Start::Whole(content) => content,
            Start::List => Content::Collection(self.block_list(context)?),
            Start::Map { start, first } => Content::Collection(self.block_map(start, first)?),
        };
        match content {
            Content::Collection(node) if properties.is_empty() => Ok(node),
            content => self.finish(content, properties),
        }
    }

    fn block_start(
        &mut self,
        mut context: Context,
        properties: &mut Properties<'a>,
    ) -> Parsed<Start<'a>> {
        loop {
            self.cursor.skip_to_block_token(context.may_open)?;
            if self.is_left_out(context) {
                return Ok(Start::Whole(Content::nothing(context.after)));
            }
            let start = self.cursor.at;
            let may_open = context.may_open || self.cursor.starts_line();
            if matches!(self.cursor.peek(), b'-' | b'?' | b':') && self.cursor.is_space(start + 1) {
                return self.indicated_collection(may_open);
            }
            // Properties belong to a key if one follows on their line, and otherwise to the node.
            let mut nearest = Properties::default();
            if let Some(last) = self.block_properties(&mut nearest)?
                && (self.cursor.starts_line() || self.cursor.is_at_end())
            {
                *properties = combine(*properties, nearest, last)?;
                context.after = last;
                continue;
            }
            let content = self.block_content(context.min_column)?;
            if self.is_at_colon_of_key(start, may_open)? {
                let first = Some(self.key(content, nearest)?);
                return Ok(Start::Map { start, first });
            }
            *properties = combine(*properties, nearest, Span::new(start, start + 1))?;
            return Ok(Start::Whole(content));
        }
    }

    #[inline]
    fn is_left_out(&self, context: Context) -> bool {
        let cursor = &self.cursor;
        if cursor.is_at_document_end() {
            return true;
        }
        if !cursor.starts_line() || cursor.column() >= context.min_column {
            return false;
        }
        let may_be_level = matches!(cursor.peek(), b'|' | b'>')
            || (context.in_map && cursor.is_at_indicator(b'-'));
        !(may_be_level && cursor.column() + 1 == context.min_column)
    }

    fn indicated_collection(&self, may_open: bool) -> Parsed<Start<'a>> {
        let start = self.cursor.at;
        match self.cursor.peek() {
            b'-' if may_open => Ok(Start::List),
            b'?' if may_open => Ok(Start::Map { start, first: None }),
            _ => Err(self.misplaced_indicator()),
        }
    }

    /// Reads the properties on this line, and returns the span of the last.
    fn block_properties(&mut self, properties: &mut Properties<'a>) -> Parsed<Option<Span>> {
        let mut last = None;
        while let Some(span) = self.property(properties)? {
            last = Some(span);
            self.cursor.skip_to_block_token(false)?;
            if self.cursor.starts_line() {
                break;
            }
        }
        Ok(last)
    }

    fn block_content(&mut self, min_column: usize) -> Parsed<Content<'a>> {
        let cursor = &mut self.cursor;
        match cursor.peek() {
            b'|' | b'>' => {
                let (text, span) = cursor.block_scalar(min_column)?;
                Ok(Content::Quoted(text.into(), span))
            }
            b':' if cursor.is_space(cursor.at + 1) => Ok(Content::nothing(cursor.next_character())),
            b'-' | b'?' if cursor.is_space(cursor.at + 1) => Err(self.misplaced_indicator()),
            _ => self.inline_content(min_column, false),
        }
    }

    /// Whether a `:` follows, which makes a key of what began at `start`.
    fn is_at_colon_of_key(&mut self, start: usize, may_be_key: bool) -> Parsed<bool> {
        if self.cursor.starts_line() {
            return Ok(false);
        }
        self.cursor.take_blanks();
        if !self.cursor.is_at_indicator(b':') {
            return Ok(false);
        }
        if may_be_key && self.fits_a_key(start) {
            return Ok(true);
        }
        Err(self.misplaced_colon(start, may_be_key))
    }

    fn block_list(&mut self, context: Context) -> Parsed<Node> {
        let (start, column) = (self.cursor.at, self.cursor.column());
        let list = self.builder.open_list(self.cursor.next_character())?;
        loop {
            let item = match self.cursor.simple_value(column) {
                Some(item) => item,
                None => self.indicated_node(column, true, false)?,
            };
            self.builder.push(item)?;
            if !self.continues_at(column)? {
                break;
            } else if !self.cursor.is_at_indicator(b'-') {
                if column < context.min_column {
                    break;
                }
                let error = self.on_this_line("an item of the list above must start with `- `");
                return Err(error.hint("indent this line, if it belongs to the item above"));
            }
        }
        let span = Span::new(start, self.cursor.token_end);
        Ok(self.builder.close_list(list, span))
    }

    fn block_map(&mut self, start: usize, first: Option<Key>) -> Parsed<Node> {
        let column = start - self.cursor.line_start;
        let mut entries = self.open_map(start)?;
        let mut next = first;
        loop {
            match next {
                Some(key) => self.block_value(&mut entries, key, column)?,
                None => self.explicit_entry(&mut entries, column)?,
            }
            if !self.continues_at(column)? {
                return Ok(self.close_map(entries));
            }
            next = self.cursor.simple_key();
            if next.is_none() && !self.cursor.is_at_indicator(b'?') {
                next = Some(self.block_key(column)?);
            }
        }
    }

    /// Reads the `:` at the cursor and the value after it.
    #[inline]
    fn block_value(&mut self, entries: &mut Entries, key: Key, column: usize) -> Parsed<()> {
        let value = match self.cursor.simple_value(column) {
            Some(value) => value,
            None => self.indicated_node(column, false, true)?,
        };
        self.add(entries, key, value)
    }

    /// Reads the indicator at the cursor and the node after it, in a collection at `column`.
    fn indicated_node(&mut self, column: usize, may_open: bool, in_map: bool) -> Parsed<Node> {
        let after = self.cursor.take_indicator();
        self.block_node(Context {
            min_column: column + 1,
            after,
            may_open,
            in_map,
        })
    }

    /// Reads a key after the first, up to its `:`.
    #[inline(never)]
    fn block_key(&mut self, column: usize) -> Parsed<Key> {
        let start = self.cursor.at;
        if self.cursor.is_at_indicator(b'-') {
            let error = self.on_this_line("this list item is among the keys of a map");
            return Err(error.hint("check its indentation"));
        }
        let mut properties = Properties::default();
        self.block_properties(&mut properties)?;
        let content = self.block_content(column + 1)?;
        if self.cursor.line_start > start || !self.is_at_colon_of_key(start, true)? {
            return Err(self.not_a_key(start));
        }
        self.key(content, properties)
    }

    /// Reads `? key`, and the `: value` below it.
    #[inline(never)]
    fn explicit_entry(&mut self, entries: &mut Entries, column: usize) -> Parsed<()> {
        let key = Key::of(self.indicated_node(column, true, true)?)?;
        let mut value = key.without_value();
        if self.continues_at(column)? && self.cursor.is_at_indicator(b':') {
            value = self.indicated_node(column, true, true)?;
        }
        self.add(entries, key, value)
    }

    /// Moves to the next token, and says whether it is in the `column` of the collection.
    #[inline(always)]
    fn continues_at(&mut self, column: usize) -> Parsed<bool> {
        if !self.cursor.peek().is_ascii_alphabetic() {
            self.cursor.skip_to_block_token(false)?;
        }
        let cursor = &self.cursor;
        if !cursor.peek().is_ascii_alphabetic() && cursor.is_at_document_end() {
            return Ok(false);
        }
        if !cursor.starts_line() {
            let error = self.on_this_line("more text follows the end of the value");
            return Err(error.hint("put quotes around the whole value"));
        }
        if cursor.column() > column {
            let error = self.on_this_line("this line does not fit the indentation above it");
            return Err(error.hint("line it up with the entries that it belongs with"));
        }
        Ok(cursor.column() == column)
    }

    #[cold]
    fn on_this_line(&self, message: &str) -> Box<ParseError> {
        ParseError::syntax(self.cursor.rest_of_line(), message)
    }

    #[cold]
    fn misplaced_indicator(&self) -> Box<ParseError> {
        let (message, hint) = match self.cursor.peek() {
            b'-' => (
                "a list cannot start here",
                "start it on the next line, or quote the `-`",
            ),
            b'?' => ("a `?` cannot start a value here", "quote the value"),
            _ => (
                "this `:` has no key before it",
                "if it is a value, quote it",
            ),
        };
        self.cursor.error(message).hint(hint)
    }

    #[cold]
    fn misplaced_colon(&self, start: usize, may_be_key: bool) -> Box<ParseError> {
        let (message, hint) = match (self.cursor.line_start > start, may_be_key) {
            (true, _) => (
                "this line continues the value above it, so it cannot hold a key",
                "check its indentation, and that the key above has a `:` and a space after it",
            ),
            (false, true) => ("this key is longer than 1024 characters", "shorten it"),
            (false, false) => ("a value without quotes cannot hold `: `", "quote the value"),
        };
        self.cursor.error(message).hint(hint)
    }

    #[cold]
    fn not_a_key(&self, start: usize) -> Box<ParseError> {
        let line = self.cursor.text[start..].lines().next().unwrap_or_default();
        let span = Span::new(start, start + line.len());
        if line.starts_with("<<<<<<< ") || line == "=======" {
            return ParseError::syntax(span, "this line is a merge conflict marker");
        }
        let error = ParseError::syntax(span, "a key and a `:` are needed here");
        if line.contains(':') {
            return error.hint("put a space after the `:`");
        }
        error
    }
}
