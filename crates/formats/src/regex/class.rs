//! Sets of characters: `[a-z]`, `\d`, `[[:alpha:]]`, `\p{Greek}`.

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};

use super::PatternError;
use super::escape::read_character;

type Result<T> = std::result::Result<T, PatternError>;

/// POSIX's classes, each as pairs of a first and a last character.
const POSIX: [(&str, &[u8]); 14] = [
    ("alnum", b"09AZaz"),
    ("alpha", b"AZaz"),
    ("ascii", b"\0\x7f"),
    ("blank", b"\t\t  "),
    ("cntrl", b"\0\x1f\x7f\x7f"),
    ("digit", b"09"),
    ("graph", b"!~"),
    ("lower", b"az"),
    ("print", b" ~"),
    ("punct", b"!/:@[`{~"),
    ("space", b"\t\r  "),
    ("upper", b"AZ"),
    ("word", b"09AZ__az"),
    ("xdigit", b"09AFaf"),
];

/// Any other script name of four letters is an ISO 15924 code, which Go does not know.
const SHORT_SCRIPTS: [&str; 9] = [
    "ahom", "cham", "kawi", "lisu", "miao", "modi", "newa", "thai", "toto",
];

/// The characters from `first` to `last`, without surrogates.
pub(super) fn range(first: u32, last: u32) -> ClassUnicode {
    let first = char::from_u32(first).unwrap_or('\u{e000}');
    let last = char::from_u32(last).unwrap_or('\u{d7ff}');
    ClassUnicode::new((first <= last).then(|| ClassUnicodeRange::new(first, last)))
}

pub(super) fn folded(mut set: ClassUnicode, fold_case: bool) -> ClassUnicode {
    if fold_case {
        set.case_fold_simple();
    }
    set
}

fn signed(mut set: ClassUnicode, negated: bool) -> ClassUnicode {
    if negated {
        set.negate();
    }
    set
}

fn from_pairs(pairs: &[u8]) -> ClassUnicode {
    ClassUnicode::new(
        pairs
            .chunks(2)
            .map(|pair| ClassUnicodeRange::new(pair[0].into(), pair[1].into())),
    )
}

fn split_caret(text: &str) -> (bool, &str) {
    text.strip_prefix('^')
        .map_or((false, text), |rest| (true, rest))
}

/// Reads what follows a `[`, through its `]`.
pub(super) fn read_bracketed(rest: &mut &str, fold_case: bool) -> Result<ClassUnicode> {
    let negated;
    (negated, *rest) = split_caret(rest);
    let mut set = ClassUnicode::empty();
    loop {
        set.union(&read_member(rest, fold_case)?);
        if let Some(after) = rest.strip_prefix(']') {
            *rest = after;
            return Ok(signed(set, negated));
        }
    }
}

fn read_member(rest: &mut &str, fold_case: bool) -> Result<ClassUnicode> {
    if let Some((name, after)) = rest
        .strip_prefix("[:")
        .and_then(|text| text.split_once(":]"))
    {
        let (negated, name) = split_caret(name);
        let known = POSIX.iter().find(|(known, _)| *known == name);
        let (_, pairs) =
            known.ok_or_else(|| PatternError::new(format!("there is no class [:{name}:]")))?;
        *rest = after;
        return Ok(signed(folded(from_pairs(pairs), fold_case), negated));
    }
    if let Some(set) = read_escaped(rest, fold_case)? {
        return Ok(set);
    }
    let first = read_character(rest)?;
    let mut last = first;
    if let Some(after) = rest
        .strip_prefix('-')
        .filter(|after| !after.starts_with(']'))
    {
        *rest = after;
        last = read_character(rest)?;
    }
    if last < first {
        return Err(PatternError::new("a range of characters runs backwards"));
    }
    Ok(folded(range(first, last), fold_case))
}

/// Reads `\d`, `\s`, `\w`, `\p…` or their opposites, if one comes next.
pub(super) fn read_escaped(rest: &mut &str, fold_case: bool) -> Result<Option<ClassUnicode>> {
    let [b'\\', letter, ..] = rest.as_bytes() else {
        return Ok(None);
    };
    let (set, negated, after) = match letter.to_ascii_lowercase() {
        b'd' => (from_pairs(b"09"), false, &rest[2..]),
        b's' => (from_pairs(b"\t\n\x0c\r  "), false, &rest[2..]),
        b'w' => (from_pairs(b"09AZ__az"), false, &rest[2..]),
        b'p' => read_property(&rest[2..])?,
        _ => return Ok(None),
    };
    *rest = after;
    Ok(Some(signed(
        folded(set, fold_case),
        negated != letter.is_ascii_uppercase(),
    )))
}

fn read_property(text: &str) -> Result<(ClassUnicode, bool, &str)> {
    let parts = match text.strip_prefix('{') {
        Some(braced) => braced.split_once('}'),
        None => text.split_at_checked(1),
    };
    let (name, rest) =
        parts.ok_or_else(|| PatternError::new(r"\p must be followed by a letter or {Name}"))?;
    let (negated, name) = split_caret(name);
    let set = property(name);
    let set =
        set.ok_or_else(|| PatternError::new(format!("{name:?} is no Unicode category or script")))?;
    Ok((set, negated, rest))
}

fn property(name: &str) -> Option<ClassUnicode> {
    let name = name.replace(['_', '-', ' '], "").to_ascii_lowercase();
    if name.starts_with("is") || !name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return None;
    }
    match name.as_str() {
        "cs" | "surrogate" => Some(ClassUnicode::empty()),
        "zl" | "lineseparator" => Some(range(0x2028, 0x2028)),
        "zp" | "paragraphseparator" => Some(range(0x2029, 0x2029)),
        name if name.len() == 4 && !SHORT_SCRIPTS.contains(&name) => table("gc", name),
        name => table("gc", name).or_else(|| table("sc", name)),
    }
}

fn table(property: &str, value: &str) -> Option<ClassUnicode> {
    match regex_syntax::parse(&format!(r"\p{{{property}={value}}}"))
        .ok()?
        .into_kind()
    {
        HirKind::Class(Class::Unicode(set)) => Some(set),
        _ => None,
    }
}
