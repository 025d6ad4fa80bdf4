//! Checks of objects that must have one of several fields.

use super::Field;
use crate::Reason;
use crate::messages::Choices;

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

    /// The field that the string in `tag` selects, among pairs of such a string and a field's
    /// name. It is `Required`, and the others are `Forbidden`.
    pub fn variant(self, tag: &'a str, variants: &[(&str, &'a str)]) -> Option<Self> {
        let values: Vec<&str> = variants.iter().map(|(value, _)| *value).collect();
        let chosen = self.get(tag).one_of(&values).str();
        let (_, own) = variants.iter().find(|(value, _)| *value == chosen)?;
        for (_, other) in variants.iter().filter(|(_, name)| name != own) {
            let message = format_args!("cannot be given with `{tag}: {chosen}`");
            self.get(other).if_present().forbidden(message);
        }
        let message = format_args!("is required with `{tag}: {chosen}`");
        self.get(own)
            .unless(self.has(own), Reason::Required, message)
            .present()
    }
}
