//! RFC 5322 addresses, as Go's `net/mail` reads them. Each step gives the text that follows it.

use std::net::IpAddr;

const BLANKS: [char; 2] = [' ', '\t'];

/// Whether `text` is one mailbox, or a group of one.
pub(crate) fn is_address(text: &str) -> bool {
    address(text, true).and_then(comments) == Some("")
}

fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(BLANKS)
}

fn address(text: &str, may_be_group: bool) -> Option<&str> {
    let text = skip_blanks(text);
    if let Some(rest) = bare_address(text) {
        return Some(rest);
    }
    let rest = skip_blanks(if text.starts_with('<') {
        text
    } else {
        display_name(text)?
    });
    match rest.strip_prefix(':') {
        Some(member) if may_be_group => comments(address(member, false)?)?.strip_prefix(';'),
        _ => bare_address(rest.strip_prefix('<')?)?.strip_prefix('>'),
    }
}

fn bare_address(text: &str) -> Option<&str> {
    let text = skip_blanks(text);
    let rest = quoted(text)
        .filter(|_| !text.starts_with("\"\""))
        .or_else(|| dotted_atom(text))?;
    let domain = skip_blanks(rest.strip_prefix('@')?);
    match domain.strip_prefix('[') {
        Some(literal) => {
            let (address, rest) = literal.split_once(']')?;
            address.parse::<IpAddr>().ok().map(|_| rest)
        }
        None => dotted_atom(domain),
    }
}

fn display_name(text: &str) -> Option<&str> {
    let mut rest = word(text)?;
    loop {
        rest = comments(rest)?;
        match word(rest) {
            Some(after) => rest = after,
            None => return Some(rest),
        }
    }
}

fn word(text: &str) -> Option<&str> {
    quoted(text).or_else(|| atom(text))
}

fn is_visible(c: char) -> bool {
    c.is_ascii_graphic() || !c.is_ascii()
}

fn atom(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c| is_visible(c) && !"()<>[]:;@\\,\"".contains(c));
    (rest.len() < text.len()).then_some(rest)
}

fn dotted_atom(text: &str) -> Option<&str> {
    atom(text).filter(|rest| {
        !text[..text.len() - rest.len()]
            .split('.')
            .any(str::is_empty)
    })
}

fn quoted(text: &str) -> Option<&str> {
    let is_allowed = |c: &char| is_visible(*c) || BLANKS.contains(c);
    let mut characters = text.strip_prefix('"')?.chars();
    loop {
        match characters.next().filter(is_allowed)? {
            '"' => return Some(characters.as_str()),
            '\\' => _ = characters.next().filter(is_allowed)?,
            _ => {}
        }
    }
}

/// Skips blanks and comments, which nest.
fn comments(text: &str) -> Option<&str> {
    let mut characters = skip_blanks(text).chars();
    let mut depth = 0_usize;
    while depth > 0 || characters.as_str().starts_with('(') {
        match characters.next()? {
            '(' => depth += 1,
            ')' => depth -= 1,
            '\\' => _ = characters.next(),
            _ => {}
        }
        if depth == 0 {
            characters = skip_blanks(characters.as_str()).chars();
        }
    }
    Some(characters.as_str())
}
