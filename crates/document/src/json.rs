//! JSON as Go reads it, with spans.

use crate::builder::{Builder, Tree};
use crate::error::{ParseError, Parsed};
use crate::{Entry, Node, Span, Text, Value};

/// Reads `text`, which must hold one value.
pub(crate) fn parse(text: &str) -> Parsed<Tree> {
    let mut builder = Builder::default();
    let root = parse_into(text, &mut builder)?;
    Ok(builder.finish(root))
}

/// Reads the one value of `text` as part of a tree that is being built.
pub(crate) fn parse_into(text: &str, builder: &mut Builder) -> Parsed<Node> {
    let mut reader = Reader {
        text,
        at: 0,
        builder,
    };
    let value = reader.value()?;
    match reader.peek() {
        None => Ok(value),
        Some(_) => Err(reader.expected("the end of the value")),
    }
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    builder: &'a mut Builder,
}

impl<'a> Reader<'a> {
    fn value(&mut self) -> Parsed<Node> {
        let first = self.peek();
        let start = self.at;
        let value = match first {
            Some(b'{') => return self.object(),
            Some(b'[') => return self.array(),
            Some(b'"') => Value::String(self.string()?),
            Some(b'-' | b'0'..=b'9') => self.number()?,
            _ if self.eat("true") => Value::Bool(true),
            _ if self.eat("false") => Value::Bool(false),
            _ if self.eat("null") => Value::Null,
            _ => return Err(self.expected("a value")),
        };
        let span = self.since(start);
        Ok(Node { value, span })
    }

    fn object(&mut self) -> Parsed<Node> {
        let start = self.at;
        self.at += 1;
        let mut map = self.builder.open_map(self.since(start))?;
        let mut more = !self.take(b'}');
        while more {
            if self.peek() != Some(b'"') {
                return Err(self.expected("a key in double quotes"));
            }
            let key_start = self.at;
            let key = self.string()?;
            let key_span = self.since(key_start);
            if !self.take(b':') {
                return Err(self.expected("`:`"));
            }
            let value = self.value()?;
            let entry = Entry {
                key,
                key_span,
                value,
            };
            self.builder.insert(&mut map, entry)?;
            more = self.continues(b'}', "`,` or `}`")?;
        }
        Ok(self.builder.close_map(map, self.since(start)))
    }

    fn array(&mut self) -> Parsed<Node> {
        let start = self.at;
        self.at += 1;
        let list = self.builder.open_list(self.since(start))?;
        let mut more = !self.take(b']');
        while more {
            let item = self.value()?;
            self.builder.push(item)?;
            more = self.continues(b']', "`,` or `]`")?;
        }
        Ok(self.builder.close_list(list, self.since(start)))
    }

    fn continues(&mut self, closer: u8, choices: &str) -> Parsed<bool> {
        if self.take(b',') {
            Ok(true)
        } else if self.take(closer) {
            Ok(false)
        } else {
            Err(self.expected(choices))
        }
    }

    fn string(&mut self) -> Parsed<Text> {
        let quote = Span::new(self.at, self.at + 1);
        self.at += 1;
        let run = self.unescaped_run();
        if self.eat("\"") {
            return Ok(run.into());
        }
        let mut text = String::from(run);
        loop {
            match self.rest().first() {
                Some(b'"') => break,
                Some(b'\\') => text.push(self.escape()?),
                None | Some(b'\n' | b'\r') => {
                    return Err(ParseError::syntax(
                        quote,
                        "this string is not closed on its line",
                    ));
                }
                Some(_) => return Err(self.expected("an escape instead of a control character")),
            }
            text.push_str(self.unescaped_run());
        }
        self.at += 1;
        Ok(text.into())
    }

    fn unescaped_run(&mut self) -> &'a str {
        let start = self.at;
        self.skip(|byte| byte != b'"' && byte != b'\\' && byte >= b' ');
        &self.text[start..self.at]
    }

    fn escape(&mut self) -> Parsed<char> {
        if let Some(unit) = self.peek_code_unit() {
            self.at += 6;
            let units = [Some(unit), self.peek_code_unit()].into_iter().flatten();
            let decoded = char::decode_utf16(units).next().and_then(Result::ok);
            let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
            self.at += 6 * (character.len_utf16() - 1);
            return Ok(character);
        }
        let character = match self.rest().get(1) {
            Some(&byte @ (b'"' | b'\\' | b'/')) => char::from(byte),
            Some(b'b') => '\u{8}',
            Some(b'f') => '\u{c}',
            Some(b'n') => '\n',
            Some(b'r') => '\r',
            Some(b't') => '\t',
            _ => {
                let error = ParseError::syntax(self.next_character(), "JSON has no such escape");
                return Err(error.hint("write `\\\\` for a backslash"));
            }
        };
        self.at += 2;
        Ok(character)
    }

    fn peek_code_unit(&self) -> Option<u16> {
        let digits = self.rest().strip_prefix(b"\\u")?.get(..4)?;
        digits.iter().try_fold(0, |unit, &digit| {
            Some(unit << 4 | char::from(digit).to_digit(16)? as u16)
        })
    }

    fn number(&mut self) -> Parsed<Value> {
        let start = self.at;
        self.eat("-");
        if !self.eat("0") {
            self.digits()?;
        }
        if self.eat(".") {
            self.digits()?;
        }
        if self.eat("e") || self.eat("E") {
            let _ = self.eat("+") || self.eat("-");
            self.digits()?;
        }
        let spelling = &self.text[start..self.at];
        if let Ok(integer) = spelling.parse() {
            return Ok(Value::Int(integer));
        }
        match spelling.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(number.into()),
            _ => Err(ParseError::syntax(
                self.since(start),
                "this number is too large",
            )),
        }
    }

    fn digits(&mut self) -> Parsed<()> {
        match self.skip(|byte| byte.is_ascii_digit()) {
            0 => Err(self.expected("a digit")),
            _ => Ok(()),
        }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn skip(&mut self, wanted: impl Fn(u8) -> bool) -> usize {
        let count = self.rest().iter().take_while(|&&byte| wanted(byte)).count();
        self.at += count;
        count
    }

    /// The next byte that is not white space.
    fn peek(&mut self) -> Option<u8> {
        self.skip(is_space);
        self.rest().first().copied()
    }

    fn take(&mut self, punctuation: u8) -> bool {
        let found = self.peek() == Some(punctuation);
        self.at += usize::from(found);
        found
    }

    fn eat(&mut self, word: &str) -> bool {
        let found = self.rest().starts_with(word.as_bytes());
        if found {
            self.at += word.len();
        }
        found
    }

    fn since(&self, start: usize) -> Span {
        Span::new(start, self.at)
    }

    fn next_character(&self) -> Span {
        Span::new(self.at, self.text.ceil_char_boundary(self.at + 1))
    }

    #[cold]
    fn expected(&self, what: &str) -> Box<ParseError> {
        if self.rest().is_empty() {
            let end = self.text.trim_end().len();
            let message = format!("the JSON ends where it needs {what}");
            return ParseError::syntax(Span::new(end, end), message);
        }
        let error = ParseError::syntax(self.next_character(), format!("JSON needs {what} here"));
        match self.rest() {
            [b'/', b'/' | b'*', ..] => error.hint("JSON has no comments"),
            _ => error,
        }
    }
}

pub(crate) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\t' | b'\r')
}
