//! The structure of a pattern: groups, alternatives and repetitions.

use regex_syntax::hir::{Class, ClassUnicode, Hir, Look, Repetition};

use super::PatternError;
use super::class::{self, range};
use super::escape::read_character;
use crate::scan::split_digits;

/// Go's limit on a count, and on the product of counts within each other.
const MOST_REPEATS: u64 = 1000;
/// Go's limit on the instructions of a pattern. We count each range of a class as one.
const LARGEST_SIZE: u64 = (128 << 20) / 40;
/// Go allows 1000, which the recursion of the engine's compiler could not bear.
const DEEPEST_NESTING: u32 = 100;

type Result<T> = std::result::Result<T, PatternError>;

/// The characters that the text to be matched may have.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Alphabet {
    Ascii,
    Unicode,
}

#[derive(Clone, Copy, Default)]
struct Flags {
    fold_case: bool,
    multi_line: bool,
    dot_matches_newline: bool,
    lazy: bool,
}

/// Part of a pattern, with the measures that have limits.
struct Piece {
    tree: Hir,
    size: u64,
    repeats: u64,
    height: u32,
}

struct Parser<'a> {
    rest: &'a str,
    flags: Flags,
    alphabet: Alphabet,
    depth: u32,
}

pub(super) fn parse(pattern: &str, alphabet: Alphabet) -> Result<Hir> {
    let mut parser = Parser {
        rest: pattern,
        flags: Flags::default(),
        alphabet,
        depth: 0,
    };
    let whole = parser.alternatives()?;
    if !parser.rest.is_empty() {
        return Err(PatternError::new("a ')' closes nothing"));
    }
    Ok(whole.tree)
}

impl Piece {
    fn leaf(tree: Hir, size: usize) -> Self {
        Self {
            tree,
            size: size as u64,
            repeats: 1,
            height: 0,
        }
    }

    fn look(look: Look) -> Self {
        Self::leaf(Hir::look(look), 1)
    }

    fn join(pieces: Vec<Piece>, combine: fn(Vec<Hir>) -> Hir) -> Result<Self> {
        let size = pieces.iter().map(|piece| piece.size).sum();
        let repeats = pieces.iter().map(|piece| piece.repeats).max().unwrap_or(1);
        let height = pieces.iter().map(|piece| piece.height).max().unwrap_or(0);
        let height = height + u32::from(pieces.len() > 1);
        let tree = combine(pieces.into_iter().map(|piece| piece.tree).collect());
        Self {
            tree,
            size,
            repeats,
            height,
        }
        .within_limits()
    }

    fn repeated(self, (min, max): (u32, Option<u32>), greedy: bool) -> Result<Self> {
        let count = u64::from(max.unwrap_or(min.max(1)));
        let sub = Box::new(self.tree);
        let repeated = Self {
            tree: Hir::repetition(Repetition {
                min,
                max,
                greedy,
                sub,
            }),
            size: self.size * count + 1,
            repeats: (self.repeats * count).max(1),
            height: self.height + 1,
        };
        repeated.within_limits()
    }

    fn within_limits(self) -> Result<Self> {
        if self.repeats > MOST_REPEATS {
            return Err(PatternError::new(
                "something is repeated more than 1000 times",
            ));
        }
        if self.size > LARGEST_SIZE || self.height > DEEPEST_NESTING {
            return Err(too_complex());
        }
        Ok(self)
    }
}

fn too_complex() -> PatternError {
    PatternError::new("it is too large or too deeply nested")
}

impl Parser<'_> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest
            .strip_prefix(prefix)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn alternatives(&mut self) -> Result<Piece> {
        let mut branches = vec![self.sequence()?];
        while self.eat("|") {
            branches.push(self.sequence()?);
        }
        Piece::join(branches, Hir::alternation)
    }

    fn sequence(&mut self) -> Result<Piece> {
        let mut pieces: Vec<Piece> = Vec::new();
        let mut just_repeated = false;
        while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
            let Some(counts) = self.counts()? else {
                self.atom(&mut pieces)?;
                just_repeated = false;
                continue;
            };
            if std::mem::replace(&mut just_repeated, true) {
                return Err(PatternError::new("one repetition directly follows another"));
            }
            let last = pieces
                .pop()
                .ok_or_else(|| PatternError::new("a repetition has nothing to repeat"))?;
            let greedy = self.eat("?") == self.flags.lazy;
            pieces.push(last.repeated(counts, greedy)?);
        }
        Piece::join(pieces, Hir::concat)
    }

    /// The least and the most of a repetition, if one comes next.
    fn counts(&mut self) -> Result<Option<(u32, Option<u32>)>> {
        for (operator, counts) in [("*", (0, None)), ("+", (1, None)), ("?", (0, Some(1)))] {
            if self.eat(operator) {
                return Ok(Some(counts));
            }
        }
        let Some((min, max, rest)) = read_braces(self.rest) else {
            return Ok(None);
        };
        if max.is_some_and(|max| max < min) {
            return Err(PatternError::new(
                "a repetition's least count is above its most",
            ));
        }
        self.rest = rest;
        Ok(Some((min, max)))
    }

    /// Adds what comes next: one piece, none for flags, or many for `\Q…\E`.
    fn atom(&mut self, pieces: &mut Vec<Piece>) -> Result<()> {
        if self.eat("(") {
            pieces.extend(self.group()?);
        } else if self.eat(r"\Q") {
            let quoted;
            (quoted, self.rest) = self.rest.split_once(r"\E").unwrap_or((self.rest, ""));
            pieces.extend(quoted.chars().map(|c| self.literal(c.into())));
        } else {
            pieces.push(self.single()?);
        }
        Ok(())
    }

    fn single(&mut self) -> Result<Piece> {
        let Flags {
            fold_case,
            multi_line,
            dot_matches_newline,
            ..
        } = self.flags;
        let looks = [
            (
                "^",
                if multi_line {
                    Look::StartLF
                } else {
                    Look::Start
                },
            ),
            ("$", if multi_line { Look::EndLF } else { Look::End }),
            (r"\A", Look::Start),
            (r"\z", Look::End),
            (r"\b", Look::WordAscii),
            (r"\B", Look::WordAsciiNegate),
        ];
        if let Some((_, look)) = looks.into_iter().find(|(text, _)| self.eat(text)) {
            return Ok(Piece::look(look));
        }
        let set = if self.eat(".") {
            let mut set = if dot_matches_newline {
                ClassUnicode::empty()
            } else {
                range(10, 10)
            };
            set.negate();
            set
        } else if self.eat("[") {
            class::read_bracketed(&mut self.rest, fold_case)?
        } else if let Some(set) = class::read_escaped(&mut self.rest, fold_case)? {
            set
        } else {
            let code = read_character(&mut self.rest)?;
            return Ok(self.literal(code));
        };
        Ok(self.one_of(set))
    }

    fn literal(&self, code: u32) -> Piece {
        self.one_of(class::folded(range(code, code), self.flags.fold_case))
    }

    fn one_of(&self, mut set: ClassUnicode) -> Piece {
        if self.alphabet == Alphabet::Ascii {
            set.intersect(&range(0, 0x7f));
        }
        let size = set.ranges().len();
        Piece::leaf(Hir::class(Class::Unicode(set)), size)
    }

    /// What follows a `(`; nothing if it only sets flags.
    fn group(&mut self) -> Result<Option<Piece>> {
        let outer = self.flags;
        if self.eat("?P<") || self.eat("?<") {
            self.group_name()?;
        } else if self.eat("?") && !self.set_flags()? {
            return Ok(None);
        }
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return Err(too_complex());
        }
        let inner = self.alternatives()?;
        if !self.eat(")") {
            return Err(PatternError::new("a '(' is never closed"));
        }
        self.depth -= 1;
        self.flags = outer;
        Ok(Some(inner))
    }

    fn group_name(&mut self) -> Result<()> {
        if self.rest.starts_with(['=', '!']) {
            return Err(PatternError::new("Go has no look-behind"));
        }
        let rest = self
            .rest
            .trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        let is_named = rest.len() < self.rest.len();
        self.rest = rest;
        if !is_named || !self.eat(">") {
            return Err(PatternError::new(
                "a group's name must be letters, digits and '_'",
            ));
        }
        Ok(())
    }

    /// Reads flags up to their `)` or `:`, and tells whether it was a `:`.
    fn set_flags(&mut self) -> Result<bool> {
        if self.rest.starts_with(['=', '!']) {
            return Err(PatternError::new("Go has no look-ahead"));
        }
        let unknown =
            || PatternError::new("'(?' must be followed by the flags i, m, s or U, a name, or ':'");
        let end = self.rest.find([':', ')']).ok_or_else(unknown)?;
        let (letters, rest) = self.rest.split_at(end);
        let (on, off) = letters
            .split_once('-')
            .filter(|(_, off)| !off.is_empty())
            .unwrap_or((letters, ""));
        for (letters, value) in [(on, true), (off, false)] {
            for letter in letters.chars() {
                match letter {
                    'i' => self.flags.fold_case = value,
                    'm' => self.flags.multi_line = value,
                    's' => self.flags.dot_matches_newline = value,
                    'U' => self.flags.lazy = value,
                    _ => return Err(unknown()),
                }
            }
        }
        self.rest = &rest[1..];
        Ok(rest.starts_with(':'))
    }
}

/// Reads `{2}`, `{2,}` or `{2,5}`. Any other brace is an ordinary character.
fn read_braces(text: &str) -> Option<(u32, Option<u32>, &str)> {
    let (min, rest) = read_count(text.strip_prefix('{')?)?;
    let (max, rest) = match rest.strip_prefix(',') {
        None => (Some(min), rest),
        Some(rest) => read_count(rest).map_or((None, rest), |(max, rest)| (Some(max), rest)),
    };
    Some((min, max, rest.strip_prefix('}')?))
}

fn read_count(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = split_digits(text);
    let is_count = digits == "0" || !(digits.is_empty() || digits.starts_with('0'));
    is_count.then(|| (digits.parse().unwrap_or(u32::MAX), rest))
}
