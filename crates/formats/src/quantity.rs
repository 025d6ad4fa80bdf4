//! Amounts of a resource, such as `250m` and `1.5Gi`.

mod parse;

use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Neg, Sub};

const DECIMAL_SUFFIXES: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
/// The exponent of the smallest unit, to which parsing rounds up.
const NANO: i64 = -9;

/// An exact decimal of up to 37 digits, compared by value whatever its notation.
#[derive(Clone, Copy, Debug)]
pub struct Quantity {
    mantissa: i128,
    exponent: i64,
    notation: Notation,
    /// Whether Go holds it in an `int64`, which decides whether CEL calls it an integer.
    compact: bool,
}

/// The family of suffixes that a [`Quantity`] is written with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `m`, `k`, `M`: powers of 1000.
    Decimal,
    /// `Ki`, `Mi`: powers of 1024.
    Binary,
    /// `e3`, `e6`.
    Exponent,
}

impl Quantity {
    /// Nothing.
    pub const ZERO: Self = Self::scaled(0, 0);

    const fn scaled(mantissa: i64, exponent: i64) -> Self {
        Self {
            mantissa: mantissa as i128,
            exponent,
            notation: Notation::Decimal,
            compact: true,
        }
    }

    /// So many thousandths.
    pub fn from_milli(thousandths: i64) -> Self {
        Self::scaled(thousandths, -3)
    }

    /// The same amount, written with other suffixes.
    pub fn with_notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// The suffixes that it was written with.
    pub fn notation(self) -> Notation {
        self.notation
    }

    /// -1, 0 or 1.
    pub fn sign(self) -> i64 {
        self.mantissa.signum() as i64
    }

    /// Whether it is zero.
    pub fn is_zero(self) -> bool {
        self.mantissa == 0
    }

    /// Whether it is below zero.
    pub fn is_negative(self) -> bool {
        self.mantissa < 0
    }

    /// Whether it is a whole number.
    pub fn is_whole(self) -> bool {
        self.trimmed().1 >= 0
    }

    /// The amount, rounded away from zero; it saturates.
    pub fn value(self) -> i64 {
        self.saturated(0)
    }

    /// The amount in thousandths, rounded away from zero; it saturates.
    pub fn milli_value(self) -> i64 {
        self.saturated(-3)
    }

    /// The amount rounded away from zero to thousandths, as the server stores resource lists.
    pub fn rounded_to_milli(self) -> Self {
        self.rounded(-3)
    }

    /// The integer that Go's `AsInt64` gives: none for `1.0` or `1000m`, which are written as fractions.
    pub fn as_written_integer(self) -> Option<i64> {
        let whole = self.at(0).filter(|_| self.compact && self.exponent >= 0)?;
        whole.try_into().ok()
    }

    /// The nearest float, or infinity.
    pub fn to_f64(self) -> f64 {
        let power = format!("1e{}", self.exponent).parse();
        self.mantissa as f64 * power.unwrap_or(f64::INFINITY)
    }

    fn saturated(self, exponent: i64) -> i64 {
        let exact = self.at(exponent).and_then(|value| value.try_into().ok());
        exact.unwrap_or(if self.is_negative() {
            i64::MIN
        } else {
            i64::MAX
        })
    }

    fn rounded(self, exponent: i64) -> Self {
        match self.at(exponent) {
            Some(mantissa) if self.exponent < exponent => Self {
                mantissa,
                exponent,
                ..self
            },
            _ => self,
        }
    }

    /// The amount in units of 10^`exponent`, rounded away from zero, if that fits.
    fn at(self, exponent: i64) -> Option<i128> {
        let distance = u32::try_from(self.exponent.abs_diff(exponent)).ok();
        let factor = distance.and_then(|distance| 10_i128.checked_pow(distance));
        if self.exponent >= exponent && !self.is_zero() {
            return self.mantissa.checked_mul(factor?);
        }
        let units = self
            .mantissa
            .unsigned_abs()
            .div_ceil(factor.unwrap_or(i128::MAX) as u128);
        Some(units as i128 * self.mantissa.signum())
    }

    /// The mantissa without trailing zeros, and its exponent.
    fn trimmed(self) -> (i128, i64) {
        let (mut mantissa, mut exponent) = (self.mantissa, self.exponent);
        while mantissa != 0 && mantissa % 10 == 0 {
            mantissa /= 10;
            exponent += 1;
        }
        (mantissa, if mantissa == 0 { 0 } else { exponent })
    }

    fn digits(self) -> i64 {
        self.mantissa
            .unsigned_abs()
            .checked_ilog10()
            .map_or(0, |log| i64::from(log) + 1)
    }

    fn as_binary(self) -> Option<(i128, &'static str)> {
        let mut number = self
            .at(0)
            .filter(|whole| self.is_whole() && whole.abs() >= 1024)?;
        let mut suffix = 0;
        while number % 1024 == 0 && suffix + 1 < BINARY_SUFFIXES.len() {
            number /= 1024;
            suffix += 1;
        }
        Some((number, BINARY_SUFFIXES[suffix]))
    }
}

impl Default for Quantity {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<i64> for Quantity {
    fn from(whole: i64) -> Self {
        Self::scaled(whole, 0)
    }
}

impl Add for Quantity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let compact = self.compact && other.compact;
        if other.is_zero() {
            return Self { compact, ..self };
        }
        if self.is_zero() {
            return Self { compact, ..other };
        }
        // Digits beyond the 37th are rounded away, so that the sum always fits.
        let top = (self.digits() + self.exponent).max(other.digits() + other.exponent);
        let exponent = self.exponent.min(other.exponent).max(top - 37);
        let [left, right] = [self, other].map(|term| term.at(exponent).unwrap_or_default());
        let mantissa = left + right;
        let fits = [left, right, mantissa]
            .iter()
            .all(|&part| i64::try_from(part).is_ok());
        Self {
            mantissa,
            exponent,
            notation: self.notation,
            compact: compact && fits,
        }
    }
}

impl Neg for Quantity {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            mantissa: -self.mantissa,
            ..self
        }
    }
}

impl Sub for Quantity {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Sum for Quantity {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl Ord for Quantity {
    fn cmp(&self, other: &Self) -> Ordering {
        let exponent = self.exponent.min(other.exponent);
        match (self.at(exponent), other.at(exponent)) {
            (Some(ours), Some(theirs)) => ours.cmp(&theirs),
            (None, _) => self.mantissa.cmp(&0),
            (_, None) => 0.cmp(&other.mantissa),
        }
    }
}

impl PartialOrd for Quantity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Quantity {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Quantity {}

impl fmt::Display for Quantity {
    /// The canonical form: no fraction, and the largest suffix that keeps it so.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.notation == Notation::Binary
            && let Some((number, suffix)) = self.as_binary()
        {
            return write!(formatter, "{number}{suffix}");
        }
        let (mantissa, exponent) = self.trimmed();
        let zeros = exponent.rem_euclid(3);
        let exponent = exponent - zeros;
        write!(formatter, "{mantissa}{}", &"00"[..zeros as usize])?;
        match DECIMAL_SUFFIXES.get(((exponent - NANO) / 3) as usize) {
            Some(suffix) if self.notation != Notation::Exponent || exponent == 0 => {
                formatter.write_str(suffix)
            }
            _ => write!(formatter, "e{exponent}"),
        }
    }
}
