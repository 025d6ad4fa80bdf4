//! The tree of a typed value, built from serde_json's events instead of its text.
//!
//! `serde_json::to_value` would sort the keys, and its `preserve_order` feature would change every
//! program that depends on us. As a [`Formatter`], we keep the order of fields, and serde_json
//! still decides what each value means in JSON and which values are errors.

use std::io::{self, Write};
use std::mem::take;

use serde::Serialize;
use serde_json::ser::{CharEscape, Formatter};

use crate::builder::{Builder, OpenList, OpenMap};
use crate::error::ParseError;
use crate::{Entry, Node, Span, Text, Value, json};

pub(crate) fn serialize(value: &(impl Serialize + ?Sized)) -> serde_json::Result<Node> {
    let mut tree = TreeFormatter::default();
    let mut serializer = serde_json::Serializer::with_formatter(io::sink(), &mut tree);
    value.serialize(&mut serializer)?;
    Ok(tree.finished)
}

#[derive(Default)]
struct TreeFormatter {
    builder: Builder,
    lists: Vec<OpenList>,
    maps: Vec<OpenMap>,
    /// The keys whose values are being written.
    keys: Vec<Text>,
    /// The string that is being written.
    string: Option<Text>,
    /// The value that was completed last.
    finished: Node,
}

impl TreeFormatter {
    /// Takes a number or boolean. As a key, it is inside a string, and is spelled as in JSON.
    fn scalar(&mut self, value: Value, original: impl Serialize) -> io::Result<()> {
        match &mut self.string {
            Some(key) => key.push_str(&serde_json::to_string(&original)?),
            None => self.finished = value.into(),
        }
        Ok(())
    }

    /// Takes a value that is defined by its JSON text, such as a `RawValue`.
    fn json(&mut self, text: &str) -> io::Result<()> {
        match &mut self.string {
            Some(key) => key.push_str(text),
            None => self.finished = json::parse_into(text, &mut self.builder)?.detached(),
        }
        Ok(())
    }
}

impl From<Box<ParseError>> for io::Error {
    fn from(error: Box<ParseError>) -> Self {
        Self::other(error.message)
    }
}

/// Defines methods of [`Formatter`], without the writer that none of them uses.
macro_rules! events {
    ($($method:ident($tree:ident $(, $argument:ident: $type:ty)?) $body:block)*) => {$(
        fn $method<W: ?Sized + Write>(&mut $tree, _: &mut W $(, $argument: $type)?) -> io::Result<()>
        $body
    )*};
}

macro_rules! integer_events {
    ($($method:ident: $type:ty),*) => {$(events! {
        $method(self, number: $type) {
            let value = i64::try_from(number).map_or(Value::Float(number as f64), Value::Int);
            self.scalar(value, number)
        }
    })*};
}

impl Formatter for &mut TreeFormatter {
    integer_events! {
        write_i8: i8, write_i16: i16, write_i32: i32, write_i64: i64, write_i128: i128,
        write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128
    }

    events! {
        write_null(self) { self.scalar(Value::Null, ()) }
        write_bool(self, value: bool) { self.scalar(Value::Bool(value), value) }
        write_f64(self, number: f64) { self.scalar(number.into(), number) }
        // Widening 0.1 to an f64 would give 0.10000000149011612.
        write_f32(self, number: f32) { self.json(&serde_json::to_string(&number)?) }
        write_number_str(self, text: &str) { self.json(text) }
        write_raw_fragment(self, text: &str) { self.json(text) }

        begin_string(self) {
            self.string = Some(Text::default());
            Ok(())
        }
        write_string_fragment(self, text: &str) {
            self.string.get_or_insert_default().push_str(text);
            Ok(())
        }
        write_char_escape(self, escape: CharEscape) {
            self.string.get_or_insert_default().push(unescape(escape));
            Ok(())
        }
        end_string(self) {
            self.finished = Value::String(self.string.take().unwrap_or_default()).into();
            Ok(())
        }

        begin_array(self) {
            self.lists.push(self.builder.open_list(Span::NONE)?);
            Ok(())
        }
        end_array_value(self) { Ok(self.builder.push(take(&mut self.finished))?) }
        end_array(self) {
            let list = self.lists.pop().ok_or_else(unbalanced)?;
            self.finished = self.builder.close_list(list, Span::NONE);
            Ok(())
        }

        begin_object(self) {
            self.maps.push(self.builder.open_map(Span::NONE)?);
            Ok(())
        }
        end_object_key(self) {
            let Value::String(key) = take(&mut self.finished).value else {
                return Err(unbalanced());
            };
            self.keys.push(key);
            Ok(())
        }
        end_object_value(self) {
            let (map, key) = self.maps.last_mut().zip(self.keys.pop()).ok_or_else(unbalanced)?;
            self.builder.replace(map, Entry::new(key, take(&mut self.finished)))?;
            Ok(())
        }
        end_object(self) {
            let map = self.maps.pop().ok_or_else(unbalanced)?;
            self.finished = self.builder.close_map(map, Span::NONE);
            Ok(())
        }
    }
}

fn unescape(escape: CharEscape) -> char {
    match escape {
        CharEscape::Quote => '"',
        CharEscape::ReverseSolidus => '\\',
        CharEscape::Solidus => '/',
        CharEscape::Backspace => '\u{8}',
        CharEscape::FormFeed => '\u{c}',
        CharEscape::LineFeed => '\n',
        CharEscape::CarriageReturn => '\r',
        CharEscape::Tab => '\t',
        CharEscape::AsciiControl(byte) => char::from(byte),
    }
}

fn unbalanced() -> io::Error {
    io::Error::other("the value's `Serialize` implementation does not write valid JSON")
}
