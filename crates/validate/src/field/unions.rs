//! Checks of objects that must have one of several fields.

use super::Field;
use crate::words::Choices;

impl<'a> Field<'a> {
    /// `Invalid` unless this object has exactly one of the fields `names`.
    pub fn exactly_one_of(self, names: &[&str]) -> Self {
        let mut given = names.iter().filter(|name| self.has(name));
        match (given.next(), given.next()) {
            (Some(_), None) => self,
            (Some(first), Some(second)) => {
                self.invalid(format_args!("cannot have both `{first}` and `{second}`"))
            }
            (None, _) => self.invalid(format_args!("must have {}", Choices(names))),
        }
    }

    /// The first of the fields `names` that this object has. It is `Required`, and others `Forbidden`.
    pub fn choice(self, names: &[&'a str]) -> Option<Self> {
        let mut given = names
            .iter()
            .filter(|name| self.has(name))
            .map(|name| self.get(name));
        let Some(first) = given.next() else {
            self.missing(format_args!("must have {}", Choices(names)));
            return None;
        };
        for other in given {
            other.forbidden(format_args!("cannot be given with `{}`", first.name()));
        }
        Some(first)
    }
}
