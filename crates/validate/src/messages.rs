//! How values and lists of choices read in a message.

use std::fmt::{self, Display};

/// A user's string in quotes, escaped, and shortened if it is long.
pub(crate) struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_CHARACTERS: usize = 60;
        match self.0.char_indices().nth(MOST_CHARACTERS) {
            Some((cut, _)) => write!(formatter, "{:?}…", &self.0[..cut]),
            None => write!(formatter, "{:?}", self.0),
        }
    }
}

/// Alternatives: "`A`, `B` or `C`".
pub(crate) struct Choices<'a, T>(pub &'a [T]);

impl<T: AsRef<str>> Display for Choices<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 12;
        for (index, choice) in self.0.iter().take(MOST_SHOWN).enumerate() {
            match index {
                0 => {}
                _ if index + 1 == self.0.len() => formatter.write_str(" or ")?,
                _ => formatter.write_str(", ")?,
            }
            match choice.as_ref() {
                "" => formatter.write_str("empty")?,
                choice => write!(formatter, "`{choice}`")?,
            }
        }
        match self.0.len().saturating_sub(MOST_SHOWN) {
            0 => Ok(()),
            more => write!(formatter, " or one of {more} more"),
        }
    }
}
