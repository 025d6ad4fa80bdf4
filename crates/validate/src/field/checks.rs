//! The checks that rules of every area share.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Field, Seen};
use crate::messages::{Choices, Quoted};
use crate::{Fix, Reason};

/// A set of names.
pub(crate) type Names<'a> = BTreeSet<&'a str>;

impl<'a> Field<'a> {
    /// `Invalid` unless `condition` holds.
    pub fn ensure(self, condition: bool, message: impl Display) -> Self {
        self.unless(condition, Reason::Invalid, message)
    }

    /// An issue for `reason` unless `condition` holds.
    pub fn unless(self, condition: bool, reason: Reason, message: impl Display) -> Self {
        if condition {
            self
        } else {
            self.report(reason, message)
        }
    }

    /// `Required` if absent or empty.
    pub fn required(self) -> Self {
        let message = if self.is_present() {
            "must not be empty"
        } else {
            "is required"
        };
        self.unless(self.is_set(), Reason::Required, message)
    }

    /// The same, where the server reports this field, and any later error in it, at `place`.
    pub fn required_at(self, place: Field<'a>) -> Self {
        let message = format_args!("needs a `{}`", self.name());
        self.reported_as(place)
            .unless(self.is_set(), Reason::Required, message)
    }

    /// `Required` if absent or nothing but white space.
    pub fn required_text(self) -> Self {
        let is_blank = self.str().trim().is_empty();
        self.required()
            .unless(!is_blank, Reason::Required, "must not be blank")
    }

    /// `Required` if absent; an empty value will do.
    pub fn required_present(self) -> Self {
        self.unless(self.is_present(), Reason::Required, "is required")
    }

    /// `Invalid` if `format` rejects the string.
    pub fn format<T, E: Display>(self, format: impl FnOnce(&'a str) -> Result<T, E>) -> Self {
        if self.silent {
            return self;
        }
        match format(self.str()) {
            Ok(_) => self,
            Err(_) if !self.is_present() => self.invalid("is required"),
            Err(fault) => self.invalid(format_args!("{} {fault}", Quoted(self.str()))),
        }
    }

    /// `NotSupported` unless the string is one of `choices`.
    pub fn one_of(self, choices: &[&str]) -> Self {
        self.one_of_else(Reason::NotSupported, choices)
    }

    /// The same, where the server gives another reason.
    pub fn one_of_else(self, reason: Reason, choices: &[&str]) -> Self {
        if self.silent || choices.contains(&self.str()) {
            return self;
        }
        let (written, all) = (Quoted(self.str()), Choices(choices));
        if !self.is_present() {
            return self.report(reason, format_args!("is required, and must be {all}"));
        }
        let hint = Fix::nearest(self.str(), choices.iter().copied());
        let message = format_args!("must be {all}, not {written}");
        self.report_with_fix(reason, message, hint)
    }

    pub fn non_negative(self) -> Self {
        self.ensure(self.int() >= 0, "must not be negative")
    }

    pub fn at_least(self, least: i64) -> Self {
        let value = self.int();
        self.ensure(
            value >= least,
            format_args!("must be at least {least}, not {value}"),
        )
    }

    pub fn within(self, range: RangeInclusive<i64>) -> Self {
        let (value, least, most) = (self.int(), range.start(), range.end());
        let message = format_args!("must be from {least} to {most}, not {value}");
        self.ensure(range.contains(&value), message)
    }

    /// `TooLong` if the string has more than `most` bytes.
    pub fn max_bytes(self, most: usize) -> Self {
        let length = self.len();
        let message = format_args!("must be at most {most} bytes long, not {length}");
        self.unless(length <= most, Reason::TooLong, message)
    }

    /// The same, for where the server says `Invalid`.
    pub fn no_longer_than(self, most: usize) -> Self {
        self.ensure(
            self.len() <= most,
            format_args!("must be at most {most} bytes long"),
        )
    }

    pub fn positive_quantity(self) -> Self {
        let amount = self.quantity().unwrap_or_default();
        self.ensure(amount.sign() > 0, "must be above zero")
    }

    pub fn non_negative_quantity(self) -> Self {
        let amount = self.quantity().unwrap_or_default();
        self.ensure(!amount.is_negative(), "must not be negative")
    }

    /// `Invalid` if the list has `*` and something else.
    pub fn wildcard_alone(self) -> Self {
        self.ensure(
            self.len() == 1 || !self.lists("*"),
            "cannot have anything besides `*`, which stands for all",
        )
    }

    /// `TooMany` if the list or map has more than `most` entries.
    pub fn max_items(self, most: usize) -> Self {
        let count = self.len();
        let message = format_args!("must have at most {most} entries, not {count}");
        self.unless(count <= most, Reason::TooMany, message)
    }

    /// `NotFound` unless the string is among `names`, which are those of `what`: "volume".
    pub fn declared_in(self, names: &Seen<&str>, what: &str) -> Self {
        if self.silent || names.contains(self.str()) {
            return self;
        }
        let fix = self.suggest(names.len(), || Fix::nearest(self.str(), names.names()));
        let message = format_args!("there is no {what} named {}", Quoted(self.str()));
        self.report_with_fix(Reason::NotFound, message, fix)
    }
}
