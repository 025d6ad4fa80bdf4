//! What block and flow style share: anchors, tags, and the nodes that can be keys.

use std::borrow::Cow;

use super::{Parser, scalar};
use crate::error::{ParseError, Parsed};
use crate::{Node, Span, Value};

/// A key without `?` must have its `:` within this many characters of its start.
pub(super) const MAX_KEY_LENGTH: usize = 1024;

/// The anchor and the tag before a node.
#[derive(Clone, Copy, Default)]
pub(super) struct Properties<'a> {
    pub anchor: Option<&'a str>,
    /// The name of a standard tag, such as `str`. Any other tag is an empty name.
    pub tag: Option<&'a str>,
}

impl Properties<'_> {
    pub fn is_empty(&self) -> bool {
        self.anchor.is_none() && self.tag.is_none()
    }
}

/// A node before its properties apply. A scalar's meaning depends on its tag, and on being a key.
pub(super) enum Content<'a> {
    Plain(Cow<'a, str>, Span),
    Quoted(Cow<'a, str>, Span),
    Alias(Node),
    Collection(Node),
}

impl Content<'_> {
    /// A value that was left out after the token at `after`.
    pub fn nothing(after: Span) -> Self {
        Self::Plain(Cow::Borrowed(""), after)
    }
}

impl<'a> Parser<'a> {
    /// Reads a scalar that is not a block scalar, an alias, or a flow collection.
    pub(super) fn inline_content(
        &mut self,
        min_column: usize,
        in_flow: bool,
    ) -> Parsed<Content<'a>> {
        Ok(match self.cursor.peek() {
            b'[' => Content::Collection(self.flow_list(min_column)?),
            b'{' => Content::Collection(self.flow_map(min_column)?),
            b'*' => Content::Alias(self.alias()?),
            b'"' | b'\'' => {
                let (text, span) = self.cursor.quoted()?;
                Content::Quoted(text, span)
            }
            _ => {
                let (text, span) = self.cursor.plain(min_column, in_flow)?;
                Content::Plain(text, span)
            }
        })
    }

    /// Whether the cursor is near enough to `start` for what lies between to be a key without `?`.
    pub(super) fn fits_a_key(&self, start: usize) -> bool {
        let cursor = &self.cursor;
        cursor.line_start <= start
            && (cursor.at - start <= MAX_KEY_LENGTH
                || cursor.text[start..cursor.at].chars().count() <= MAX_KEY_LENGTH)
    }

    pub(super) fn finish(
        &mut self,
        content: Content<'a>,
        properties: Properties<'a>,
    ) -> Parsed<Node> {
        let (value, span) = match (content, properties.tag) {
            (Content::Plain(text, span) | Content::Quoted(text, span), Some(tag)) => {
                (scalar::tagged(&text, tag, span)?, span)
            }
            (Content::Plain(text, span), None) => (scalar::plain(&text, span)?, span),
            (Content::Quoted(text, span), None) => (Value::String(text.into()), span),
            (Content::Alias(node), _) if !properties.is_empty() => {
                return Err(ParseError::syntax(
                    node.span,
                    "an alias cannot have an anchor or a tag",
                ));
            }
            (Content::Alias(node) | Content::Collection(node), _) => (node.value, node.span),
        };
        let node = Node { value, span };
        if let Some(name) = properties.anchor {
            self.anchors.define(name, &node)?;
        }
        Ok(node)
    }

    /// Reads an anchor or a tag, if one is next, and returns its span.
    pub(super) fn property(&mut self, properties: &mut Properties<'a>) -> Parsed<Option<Span>> {
        let start = self.cursor.at;
        let read = match self.cursor.peek() {
            b'&' => {
                let name = self.anchor_name()?;
                self.anchors.begin(name);
                Properties {
                    anchor: Some(name),
                    tag: None,
                }
            }
            b'!' => Properties {
                anchor: None,
                tag: Some(self.tag()?),
            },
            _ => return Ok(None),
        };
        let span = self.cursor.end_token(start);
        *properties = combine(*properties, read, span)?;
        Ok(Some(span))
    }

    fn alias(&mut self) -> Parsed<Node> {
        let start = self.cursor.at;
        let name = self.anchor_name()?;
        let span = self.cursor.end_token(start);
        self.anchors.expand(name, span, &self.builder)
    }

    fn anchor_name(&mut self) -> Parsed<&'a str> {
        let cursor = &mut self.cursor;
        let start = cursor.take_indicator();
        let name = cursor.take_while(is_name_byte);
        if name.is_empty() || !(cursor.is_space(cursor.at) || b"?:,]}%@`".contains(&cursor.peek()))
        {
            let message = "`&` and `*` start the name of an anchor: letters, digits, `-` and `_`";
            return Err(ParseError::syntax(start, message)
                .hint("a string that starts with `&` or `*` needs quotes"));
        }
        Ok(name)
    }

    fn tag(&mut self) -> Parsed<&'a str> {
        let cursor = &mut self.cursor;
        let start = cursor.take_indicator();
        let tag = cursor.take_while(|b| is_name_byte(b) || b";/?:@&=+$,.!~*'()[]%<>".contains(&b));
        let verbatim = tag.strip_prefix('<').and_then(|tag| tag.strip_suffix('>'));
        let has_handle = tag
            .trim_start_matches(|c| is_name_byte(c as u8))
            .starts_with('!');
        let name = match (verbatim, tag.strip_prefix('!')) {
            _ if verbatim.unwrap_or(tag).contains(['<', '>']) => None,
            (Some(""), _) | (_, Some("")) => None,
            (Some(uri), _) => Some(uri.strip_prefix("tag:yaml.org,2002:").unwrap_or_default()),
            (None, Some(name)) => Some(name),
            (None, None) => (!has_handle).then_some(""),
        };
        name.filter(|_| cursor.is_space(cursor.at)).ok_or_else(|| {
            let error = ParseError::syntax(start, "`!` starts a tag, and this is not a valid one");
            error.hint("a string that starts with `!` needs quotes")
        })
    }
}

/// Joins two sets of properties that turn out to belong to one node.
pub(super) fn combine<'a>(
    first: Properties<'a>,
    second: Properties<'a>,
    at: Span,
) -> Parsed<Properties<'a>> {
    if first.anchor.and(second.anchor).is_some() || first.tag.and(second.tag).is_some() {
        return Err(ParseError::syntax(
            at,
            "a value can have at most one anchor and one tag",
        ));
    }
    Ok(Properties {
        anchor: first.anchor.or(second.anchor),
        tag: first.tag.or(second.tag),
    })
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_'
}
