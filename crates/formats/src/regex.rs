//! Regular expressions in Go's syntax, run by the engine of the `regex` crate.
//!
//! The two syntaxes look alike and differ in many places (`\d`, `\Q…\E`, `[[]`, `a{`), so a
//! pattern is parsed here and handed to the engine as a tree.

mod class;
mod escape;
mod parse;

use std::sync::OnceLock;

use regex_automata::meta;
use regex_automata::nfa::thompson::WhichCaptures;

use parse::Alphabet;

/// A pattern that Go accepts. Its automaton is built when it is first matched.
#[derive(Clone, Debug)]
pub struct Regex {
    source: Box<str>,
    /// For ASCII text, as nearly all is: without Unicode, `\pL{256}` is a thousand times smaller.
    ascii: OnceLock<meta::Regex>,
    unicode: OnceLock<meta::Regex>,
}

/// Why Go refuses a pattern, as a clause: "a '(' is never closed".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PatternError(String);

impl PatternError {
    fn new(clause: impl Into<String>) -> Self {
        Self(clause.into())
    }
}

impl Regex {
    /// Checks `pattern`.
    pub fn new(pattern: &str) -> Result<Self, PatternError> {
        parse::parse(pattern, Alphabet::Unicode)?;
        Ok(Self {
            source: pattern.into(),
            ascii: OnceLock::new(),
            unicode: OnceLock::new(),
        })
    }

    /// The pattern as written.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Whether the pattern matches anywhere in `text`.
    pub fn is_match(&self, text: &str) -> bool {
        self.engine(text).is_match(text)
    }

    /// The matches in `text`, from the left, that do not overlap.
    pub fn find_all<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        self.engine(text)
            .find_iter(text)
            .filter_map(|found| text.get(found.range()))
    }

    fn engine(&self, text: &str) -> &meta::Regex {
        if text.is_ascii() {
            self.ascii.get_or_init(|| self.build(Alphabet::Ascii))
        } else {
            self.unicode.get_or_init(|| self.build(Alphabet::Unicode))
        }
    }

    fn build(&self, alphabet: Alphabet) -> meta::Regex {
        let tree = parse::parse(&self.source, alphabet).expect("the pattern parsed before");
        // Values are short, so the engines that are slow to build would never pay off.
        let config = meta::Config::new()
            .auto_prefilter(false)
            .dfa(false)
            .onepass(false)
            .which_captures(WhichCaptures::Implicit)
            .nfa_size_limit(None);
        let built = meta::Builder::new().configure(config).build_from_hir(&tree);
        built.expect("the parser limits the size of a pattern")
    }
}
