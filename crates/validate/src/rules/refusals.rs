//! What the API server refuses: one rule for each of its reasons.

use super::{Rule, rules};
use crate::Reason;

rules! {
    /// A required field is missing or empty.
    REQUIRED = "required";
    /// A value breaks one of the server's rules, or a CEL rule of its CRD.
    INVALID = "invalid";
    /// A value has the wrong type or format.
    TYPE_INVALID = "type-invalid";
    /// A value is none of those that the field allows.
    NOT_SUPPORTED = "not-supported";
    /// A field may not be set here, or may not change.
    FORBIDDEN = "forbidden";
    /// A value that must be unique is repeated.
    DUPLICATE = "duplicate";
    /// A value names something that the object does not declare.
    NOT_FOUND = "not-found";
    /// A string or an object is over its size limit.
    TOO_LONG = "too-long";
    /// A list or a map has too many entries.
    TOO_MANY = "too-many";
    /// The schema has no such field.
    UNKNOWN_FIELD = "unknown-field";
}

impl Rule {
    /// The rule of the server's refusals for `reason`.
    pub fn refusal(reason: Reason) -> Self {
        match reason {
            Reason::Required => Self::REQUIRED,
            Reason::Invalid => Self::INVALID,
            Reason::TypeInvalid => Self::TYPE_INVALID,
            Reason::NotSupported => Self::NOT_SUPPORTED,
            Reason::Forbidden => Self::FORBIDDEN,
            Reason::Duplicate => Self::DUPLICATE,
            Reason::NotFound => Self::NOT_FOUND,
            Reason::TooLong => Self::TOO_LONG,
            Reason::TooMany => Self::TOO_MANY,
            Reason::UnknownField => Self::UNKNOWN_FIELD,
        }
    }
}
