//! String and bytes literals.

use super::Literal;

/// Reads a literal, if `text` starts with a quote and `prefix` is one that a literal may have.
pub(super) fn read<'a>(prefix: &str, text: &'a str) -> Option<Result<(Literal, &'a str), String>> {
    let quote = ["'''", "\"\"\"", "'", "\""]
        .into_iter()
        .find(|quote| text.starts_with(quote))?;
    let (is_bytes, is_raw) = match prefix.to_ascii_lowercase().as_str() {
        "" => (false, false),
        "r" => (false, true),
        "b" => (true, false),
        "br" => (true, true),
        _ => return None,
    };
    let content = read_content(&text[quote.len()..], quote, is_bytes, is_raw);
    Some(content.map(|(bytes, rest)| match is_bytes {
        true => (Literal::Bytes(bytes), rest),
        false => (
            Literal::String(String::from_utf8_lossy(&bytes).into()),
            rest,
        ),
    }))
}

fn read_content<'a>(
    mut rest: &'a str,
    quote: &str,
    is_bytes: bool,
    is_raw: bool,
) -> Result<(Vec<u8>, &'a str), String> {
    let mut content = Vec::new();
    while !rest.starts_with(quote) {
        let next = rest
            .chars()
            .next()
            .filter(|c| quote.len() == 3 || !matches!(c, '\n' | '\r'));
        let mut next = next.ok_or("the string is never closed")?;
        rest = &rest[next.len_utf8()..];
        if next == '\r' {
            (next, rest) = ('\n', rest.strip_prefix('\n').unwrap_or(rest));
        } else if next == '\\' && !is_raw {
            (next, rest) = read_escape(rest, is_bytes).ok_or_else(|| bad_escape(rest))?;
            if is_bytes {
                content.push(next as u8);
                continue;
            }
        }
        content.extend(next.encode_utf8(&mut [0; 4]).as_bytes());
    }
    Ok((content, &rest[quote.len()..]))
}

fn bad_escape(rest: &str) -> String {
    let letter = rest.chars().next().unwrap_or(' ');
    format!("the string has a bad escape, \\{letter}: for a backslash, write two or use r'...'")
}

fn read_escape(text: &str, is_bytes: bool) -> Option<(char, &str)> {
    let (letter, rest) = text.split_at_checked(1)?;
    let plain = match letter.as_bytes()[0] {
        b'a' => '\x07',
        b'b' => '\x08',
        b'f' => '\x0c',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        b'v' => '\x0b',
        mark @ (b'\\' | b'\'' | b'"' | b'`' | b'?') => mark.into(),
        b'x' | b'X' => return read_code(rest, 2, 16),
        b'u' if !is_bytes => return read_code(rest, 4, 16),
        b'U' if !is_bytes => return read_code(rest, 8, 16),
        b'0'..=b'3' => return read_code(text, 3, 8),
        _ => return None,
    };
    Some((plain, rest))
}

fn read_code(text: &str, length: usize, radix: u32) -> Option<(char, &str)> {
    let (digits, rest) = text.split_at_checked(length)?;
    let code = digits
        .chars()
        .try_fold(0, |code, digit| Some(code * radix + digit.to_digit(radix)?));
    Some((char::from_u32(code?)?, rest))
}
