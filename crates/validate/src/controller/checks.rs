//! Additions to the vocabulary, for how controllers read their fields.

use kubemodel_document::Node;
use kubemodel_formats::quantity::Quantity;

use crate::field::Field;
use crate::messages::Choices;

impl<const CAN_REPORT: bool> Field<'_, CAN_REPORT> {
    /// Those of the fields `names` that are there. An empty string is not, but an empty list is.
    pub(super) fn given<'n>(self, names: &[&'n str]) -> Vec<&'n str> {
        let value = |name: &str| self.node()?.get(name);
        let is_given =
            |name: &&str| value(name).is_some_and(|v| !v.is_null() && v.as_str() != Some(""));
        names.iter().copied().filter(is_given).collect()
    }

    /// The integer, or `default` if there is none.
    pub(super) fn int_or(self, default: i64) -> i64 {
        self.node().and_then(Node::as_int).unwrap_or(default)
    }

    /// An int-or-string as Go reads it for a count: a string that is no number is 0.
    pub(super) fn count(self) -> i64 {
        self.int_or(self.str().parse().unwrap_or_default())
    }
}

impl Field<'_> {
    /// An issue unless exactly one of the fields `names` is [`Field::given`].
    pub(super) fn exactly_one(self, names: &[&str]) -> Self {
        match self.given(names)[..] {
            [] => self.missing(format_args!("must have {}", Choices(names))),
            [_] => self,
            [first, second, ..] => {
                self.invalid(format_args!("cannot have both `{first}` and `{second}`"))
            }
        }
    }

    /// `Invalid` unless this is a quantity.
    pub(super) fn any_quantity(self) -> Self {
        self.ensure(
            self.quantity().is_some(),
            "must be a quantity, such as `500m` or `2Gi`",
        )
    }

    /// `Invalid` unless this is a quantity that passes `test`.
    pub(super) fn quantity_where(self, test: impl FnOnce(Quantity) -> bool, message: &str) -> Self {
        self.any_quantity()
            .ensure(self.quantity().is_some_and(test), message)
    }

    /// `Invalid` for each resource whose `maxAllowed` is below its `minAllowed`.
    pub(super) fn bounds_in_order(self) {
        let minimums = self.get("minAllowed").by_key();
        for (name, bound) in self.get("maxAllowed").entries() {
            let minimum = minimums.key(name);
            if let (Some(least), Some(most)) = (minimum.quantity(), bound.quantity()) {
                bound.see(minimum, "the minimum is here").ensure(
                    least <= most,
                    format_args!("must be at least `minAllowed` ({least})"),
                );
            }
        }
    }
}
