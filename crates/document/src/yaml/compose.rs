//! From the parser's events to the tree.

use std::collections::BTreeSet;

use granit_parser::{Event, Parser, ScalarStyle, StrInput, StructureStyle, Tag};

use super::anchors::Anchors;
use super::scalar::{self, Plain};
use super::{dialect, explain};
use crate::builder::{Builder, OpenMap, Tree};
use crate::error::{Fault, Parsed};
use crate::limits::MAX_DEPTH;
use crate::{Entry, Node, Span, Text, Value};

const MERGE_KEY: &str = "<<";

pub(super) fn compose(text: &str) -> Parsed<Tree> {
    let options = granit_parser::options! {
        bom_inside_document_as_content: true,
        block_scalar_eof_without_line_feed: true,
        block_scalar_indent_at_least_one: true,
        emit_anchor_events: true,
        flow_nesting_limit: MAX_DEPTH,
        block_nesting_limit: MAX_DEPTH,
    };
    let composer = Composer {
        text,
        parser: Parser::new_from_str_with_options(text, options),
        builder: Builder::default(),
        anchors: Anchors::default(),
        flow_depth: 0,
        end: 0,
        after_plain: false,
    };
    composer.document()
}

struct Composer<'a> {
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    builder: Builder,
    anchors: Anchors,
    flow_depth: usize,
    /// Where the last token ended, and whether it was a scalar without quotes.
    end: usize,
    after_plain: bool,
}

type Spanned<'a> = (Event<'a>, Span);

impl<'a> Composer<'a> {
    fn document(mut self) -> Parsed<Tree> {
        let root = loop {
            match self.next()? {
                (Event::StreamStart { .. } | Event::DocumentStart { .. }, _) => {}
                (Event::StreamEnd { .. }, _) => break Node::default(),
                first => break self.node(first)?,
            }
        };
        match self.unread_content() {
            Some(span) => {
                let message = "the document has ended, and kubectl drops everything from here";
                let hint = "check the indentation, and put `---` between documents";
                if root.is_null() {
                    return Err(Fault::syntax(span, message).hint(hint));
                }
                self.builder.warn(span, message.into(), Some(hint));
            }
            None if self.text[self.end..].contains("...") => {}
            None => self.advance(Span::new(self.text.len(), self.text.len()), false)?,
        }
        Ok(self.builder.finish(root))
    }

    /// The first line after the root that is neither blank, a comment, nor the marker `...`.
    fn unread_content(&self) -> Option<Span> {
        let mut offset = self.end;
        for line in self.text[self.end..].split_inclusive(['\n', '\r']) {
            let content = line.strip_prefix("...").unwrap_or(line);
            let content = content.trim_start_matches([' ', '\t', '-', ':', '?']);
            offset += line.len();
            if !content.trim().is_empty() && !content.starts_with(['#', '&', '!']) {
                let start = offset - content.len();
                return Some(Span::new(start, start + content.trim_end().len()));
            }
        }
        None
    }

    fn next(&mut self) -> Parsed<Spanned<'a>> {
        loop {
            let (event, span) = match self.parser.next_event() {
                Some(Ok(next)) => next,
                Some(Err(error)) => return Err(explain::scan_error(self.text, &error)),
                None => return Err(self.unexpected(Span::new(self.end, self.end))),
            };
            let range = span.byte_range().unwrap_or(self.end..self.end);
            let span = Span::new(range.start, range.end.max(range.start));
            match event {
                Event::Anchor { name, .. } => dialect::check_anchor(&name, span)?,
                event => return Ok((event, span)),
            }
        }
    }

    /// Moves past a token, checking what lay between it and the last.
    fn advance(&mut self, token: Span, is_plain: bool) -> Parsed<()> {
        if self.flow_depth == 0 {
            let gap = Span::new(self.end, token.range().start);
            dialect::check_gap(self.text, gap, self.after_plain)?;
        }
        self.end = self.end.max(token.range().end);
        self.after_plain = is_plain;
        Ok(())
    }

    fn node(&mut self, (event, span): Spanned<'a>) -> Parsed<Node> {
        let node = match &event {
            Event::Scalar {
                value, style, tag, ..
            } => self.scalar(value, style, tag.as_deref(), span)?,
            Event::SequenceStart { style, .. } => self.list(style, span)?,
            Event::MappingStart { style, .. } => self.map(style, span)?,
            Event::Alias { anchor_id, .. } => {
                self.advance(span, false)?;
                self.anchors.expand(*anchor_id, span, &self.builder)?
            }
            _ => return Err(self.unexpected(span)),
        };
        if let Some(id) = event.anchor_id() {
            self.anchors.define(id, &node)?;
        }
        Ok(node)
    }

    fn scalar(
        &mut self,
        text: &str,
        style: &ScalarStyle,
        tag: Option<&Tag>,
        mut span: Span,
    ) -> Parsed<Node> {
        if style.is_omitted() {
            span = self.place_of_nothing();
        } else {
            self.advance(span, style.is_plain())?;
        }
        let text = if style.is_omitted() { "" } else { text };
        if style.is_double_quoted() {
            dialect::check_escapes(self.text, span)?;
        }
        let in_flow = style.is_plain() && self.flow_depth > 0;
        if in_flow {
            dialect::check_flow_scalar(text, span)?;
        }
        let value = match tag {
            _ if in_flow && dialect::owns_next_colon(self.text, span.range().end) => {
                Value::String(format!("{text}:").into())
            }
            Some(tag) => {
                let name = tag.suffix_in_namespace("tag:yaml.org,2002:");
                scalar::tagged(text, &name.unwrap_or_default(), span)?
            }
            None if style.is_plain() => scalar::plain(text, span)?,
            None => Value::String(text.into()),
        };
        Ok(Node { value, span })
    }

    /// The `:` or `-` that a value was left out after.
    fn place_of_nothing(&mut self) -> Span {
        let mut offset = self.end;
        for line in self.text[self.end..].split_inclusive('\n') {
            let content = line.trim_start();
            offset += line.len();
            if content.starts_with([':', '-']) {
                let at = offset - content.len();
                self.end = at + 1;
                self.after_plain = false;
                return Span::new(at, at + 1);
            } else if !content.is_empty() && !content.starts_with('#') {
                break;
            }
        }
        Span::new(self.end, self.end)
    }

    fn list(&mut self, style: &StructureStyle, start: Span) -> Parsed<Node> {
        let list = self.builder.open_list(start)?;
        self.enter(style, start)?;
        let end = loop {
            let item = match self.next()? {
                (Event::SequenceEnd { .. }, end) => break end,
                first => self.node(first)?,
            };
            self.builder.push(item)?;
        };
        let span = self.leave(style, start, end);
        Ok(self.builder.close_list(list, span))
    }

    fn map(&mut self, style: &StructureStyle, start: Span) -> Parsed<Node> {
        let mut map = self.builder.open_map(start)?;
        let mut merged = BTreeSet::new();
        self.enter(style, start)?;
        let end = loop {
            match self.next()? {
                (Event::MappingEnd { .. }, end) => break end,
                first => self.entry(first, &mut map, &mut merged)?,
            }
        };
        let span = self.leave(style, start, end);
        let node = self.builder.close_map(map, span);
        // In `[b:]` the parser sees a pair, and kubectl the string `b:`.
        if let [only] = node.entries()
            && only.key_span.start == span.start
            && self.flow_depth > 0
            && only.key.ends_with(':')
            && dialect::owns_next_colon(self.text, only.key_span.range().end)
        {
            let value = Value::String(only.key.clone());
            return Ok(Node { value, span });
        }
        Ok(node)
    }

    fn enter(&mut self, style: &StructureStyle, start: Span) -> Parsed<()> {
        if matches!(style, StructureStyle::Flow) {
            self.advance(start, false)?;
            self.flow_depth += 1;
        }
        Ok(())
    }

    fn leave(&mut self, style: &StructureStyle, start: Span, end: Span) -> Span {
        if matches!(style, StructureStyle::Flow) {
            self.flow_depth -= 1;
            self.end = self.end.max(end.range().end.min(end.range().start + 1));
            self.after_plain = false;
        }
        Span::new(start.range().start.min(self.end), self.end)
    }

    /// Reads a key and its value. `merged` holds the keys that `<<` brought, which may be set again.
    fn entry(
        &mut self,
        first: Spanned<'a>,
        map: &mut OpenMap,
        merged: &mut BTreeSet<Text>,
    ) -> Parsed<()> {
        let (key, key_span) = self.key(first)?;
        let next = self.next()?;
        let value = self.node(next)?;
        let Some(key) = key else {
            return self.merge(value, key_span, map, merged);
        };
        let overrides = merged.remove(&key);
        let entry = Entry {
            key,
            key_span,
            value,
        };
        if overrides {
            return self.builder.replace(map, entry).map(drop);
        }
        self.builder.insert(map, entry)
    }

    /// The key as JSON will have it, or `None` for the merge key.
    fn key(&mut self, first: Spanned<'a>) -> Parsed<(Option<Text>, Span)> {
        let (merges, is_plain) = match &first.0 {
            Event::Scalar { style, tag, .. } => match tag {
                Some(tag) => (tag.suffix() == "merge", false),
                None => (style.is_plain(), style.is_plain()),
            },
            _ => (false, false),
        };
        let Node { value, span } = self.node(first)?;
        let spelling = &self.text[span.range()];
        let (key, read_as) = match (value, scalar::resolve(spelling)) {
            (Value::String(key), _) => {
                return Ok(((!merges || key != MERGE_KEY).then_some(key), span));
            }
            (_, Some(Plain::Float(number))) | (Value::Float(number), _) => {
                (scalar::float_key(number), "a number")
            }
            (Value::Int(number), _) => (number.to_string(), "a number"),
            (Value::Bool(truth), _) => (truth.to_string(), "a boolean"),
            (value, _) => {
                let message = format!("a key cannot be {}", Node::from(value).kind_name());
                return Err(Fault::syntax(span, message).hint("quote it to make it a string"));
            }
        };
        if is_plain && key != spelling {
            let message = format!("the key `{spelling}` is {read_as}, so it becomes `{key}`");
            self.builder.warn(span, message, Some("quote it"));
        }
        Ok((Some(key.into()), span))
    }

    /// kubectl merges where `<<` stands, so unlike YAML it overwrites the keys that came before.
    fn merge(
        &mut self,
        value: Node,
        at: Span,
        map: &mut OpenMap,
        merged: &mut BTreeSet<Text>,
    ) -> Parsed<()> {
        let is_alias = self.text[value.span.range()].starts_with('*');
        let sources = match value.value {
            Value::List(sources) if !is_alias => sources,
            _ => vec![value],
        };
        for source in sources.into_iter().rev() {
            let Value::Map(source) = source.value else {
                let message = "`<<` merges a map, or a list of maps, and nothing else";
                return Err(Fault::syntax(source.span, message));
            };
            for entry in source.into_entries() {
                let is_new = merged.insert(entry.key.clone());
                if let Some(Entry { key, .. }) = self.builder.replace(map, entry)?
                    && is_new
                {
                    let message = format!("this merge overwrites the `{key}` written above it");
                    let hint = "put `<<` first in the map";
                    self.builder.warn(at, message, Some(hint));
                }
            }
        }
        Ok(())
    }

    fn unexpected(&self, span: Span) -> Box<Fault> {
        Fault::syntax(span, "this is not valid YAML: a value is needed here")
    }
}
