//! Checks of ports, and of amounts that are a count or a percentage.

use kubemodel_formats::names::{percent, port_name};

use super::Field;
use crate::messages::Quoted;
use crate::{Fix, Reason};

impl Field<'_> {
    pub fn port(self) -> Self {
        self.within(1..=65535)
    }

    pub fn port_or_name(self) -> Self {
        match self.str().parse::<u16>() {
            _ if !self.is_present() => self.invalid("is required: a port's number or name"),
            _ if !self.is_string() => self.port(),
            Ok(_) => self.quoted_number("the name of a port"),
            Err(_) => self.format(port_name),
        }
    }

    /// A number that is not negative, or a string like `25%`.
    pub fn count_or_percent(self) -> Self {
        match self.str().parse::<u32>() {
            _ if !self.is_string() => self.non_negative(),
            Ok(_) => self.quoted_number("a percentage"),
            Err(_) => self.format(percent),
        }
    }

    pub fn at_most_100_percent(self) -> Self {
        let is_above = self.is_string() && self.count_or_percent_value() > 100;
        self.ensure(!is_above, "must be at most 100%")
    }

    /// The count, or the number before the `%`.
    pub fn count_or_percent_value(self) -> i64 {
        match self.str().strip_suffix('%') {
            Some(digits) => digits.parse().unwrap_or(i64::MAX),
            None => self.int(),
        }
    }

    fn is_string(self) -> bool {
        self.node.is_some_and(|node| node.as_str().is_some())
    }

    fn quoted_number(self, meaning: &str) -> Self {
        let message = format_args!(
            "{} is a string, so it must be {meaning}",
            Quoted(self.str())
        );
        let hint = Fix::Advice("for a number, leave out the quotes".to_owned());
        self.report_with_fix(Reason::Invalid, message, Some(hint))
    }
}
