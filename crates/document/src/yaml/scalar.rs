//! What a YAML scalar means to kubectl: YAML 1.1's booleans and Go's numbers.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::error::{ParseError, Parsed};
use crate::{Span, Text, Value};

/// The meaning of a scalar without quotes or a tag, unless it is a string.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Plain {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
}

#[inline]
pub(crate) fn resolve(text: &str) -> Option<Plain> {
    match text.as_bytes().first() {
        Some(b'0'..=b'9' | b'+' | b'-' | b'.') => number(text),
        _ => keyword(text),
    }
}

#[inline(always)]
pub(super) fn keyword(text: &str) -> Option<Plain> {
    (text.len() <= "false".len()).then(|| short_keyword(text))?
}

fn short_keyword(text: &str) -> Option<Plain> {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Some(Plain::Null),
        "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => {
            Some(Plain::Bool(true))
        }
        "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => {
            Some(Plain::Bool(false))
        }
        _ => None,
    }
}

fn number(text: &str) -> Option<Plain> {
    match text {
        ".nan" | ".NaN" | ".NAN" => return Some(Plain::Float(f64::NAN)),
        "-.inf" | "-.Inf" | "-.INF" => return Some(Plain::Float(f64::NEG_INFINITY)),
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => {
            return Some(Plain::Float(f64::INFINITY));
        }
        _ => {}
    }
    if !text.contains('_') {
        return integer(text).or_else(|| float(text));
    }
    // After a leading dot, an underscore must stand between digits; elsewhere it may stand anywhere.
    let misplaced = |pair: &[u8]| pair.contains(&b'_') && !pair.iter().any(u8::is_ascii_digit);
    if text.starts_with('.') && (text.ends_with('_') || text.as_bytes().windows(2).any(misplaced)) {
        return None;
    }
    let digits = text.replace('_', "");
    integer(&digits).or_else(|| float(&digits))
}

fn integer(text: &str) -> Option<Plain> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if digits.starts_with('+') {
        return None;
    }
    let magnitude = i128::from(u64::from_str_radix(digits, radix).ok()?);
    let sign = if text.starts_with('-') { -1 } else { 1 };
    match i64::try_from(sign * magnitude) {
        Ok(integer) => Some(Plain::Int(integer)),
        Err(_) => (text == unsigned).then_some(Plain::Float(magnitude as f64)),
    }
}

/// Rust reads the same decimal forms. It also reads `inf` and `nan`, which are strings here, as is
/// a number too large to hold.
fn float(text: &str) -> Option<Plain> {
    let number: f64 = text.parse().ok()?;
    number.is_finite().then_some(Plain::Float(number))
}

/// The value of a scalar without quotes or a tag.
#[inline(always)]
pub(super) fn plain(text: &str, span: Span) -> Parsed<Value> {
    match resolve(text) {
        None => Ok(Value::String(text.into())),
        Some(plain) => plain.into_value(span),
    }
}

/// The value of a scalar with the standard tag `!!name`.
pub(super) fn tagged(text: &str, name: &str, span: Span) -> Parsed<Value> {
    let mismatch =
        || ParseError::syntax(span, format!("this value does not fit its tag `!!{name}`"));
    match (name, resolve(text)) {
        ("null", Some(plain @ Plain::Null))
        | ("bool", Some(plain @ Plain::Bool(_)))
        | ("int" | "float", Some(plain @ Plain::Int(_)))
        | ("float", Some(plain @ Plain::Float(_))) => plain.into_value(span),
        ("null" | "bool" | "int" | "float", _) => Err(mismatch()),
        ("binary", _) => {
            let bytes = STANDARD.decode(text.replace(['\r', '\n'], ""));
            let bytes = bytes.map_err(|_| mismatch())?;
            Ok(Value::String(Text::from_utf8_lossy(&bytes)))
        }
        _ => Ok(Value::String(text.into())),
    }
}

impl Plain {
    fn into_value(self, span: Span) -> Parsed<Value> {
        Ok(match self {
            Self::Null => Value::Null,
            Self::Bool(value) => Value::Bool(value),
            Self::Int(value) => Value::Int(value),
            Self::Float(value) if value.is_finite() => value.into(),
            Self::Float(_) => {
                let message = "JSON, which kubectl sends, has no infinity and no NaN";
                return Err(ParseError::syntax(span, message).hint("quote it to make it a string"));
            }
        })
    }
}

/// A number as a key, which kubectl writes with single precision in Go's shortest form.
pub(super) fn float_key(number: f64) -> String {
    let number = number as f32;
    let scientific = format!("{number:e}");
    let Some((digits, exponent)) = scientific.split_once('e') else {
        return format!(".{scientific}").to_lowercase().replace(".-", "-.");
    };
    match exponent.parse::<i32>().unwrap_or_default() {
        -4..6 => number.to_string(),
        exponent => format!("{digits}e{exponent:+03}"),
    }
}
