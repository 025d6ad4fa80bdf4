//! Reading a quantity.

use std::str::FromStr;

use super::{BINARY_SUFFIXES, DECIMAL_SUFFIXES, NANO, Notation, Quantity};
use crate::Fault;
use crate::scan::{split_digits, split_sign};

const MALFORMED: &str = "must be a quantity, such as 2, 250m or 1.5Gi";

impl FromStr for Quantity {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let (negative, unsigned) = split_sign(text);
        let (whole, rest) = split_digits(unsigned);
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let has_digits = !whole.is_empty() || !fraction.is_empty();
        let (notation, power) =
            read_suffix(suffix).ok_or_else(|| bad_suffix(suffix, has_digits))?;
        let whole = whole.trim_start_matches('0');
        let compact = is_compact(whole.len().max(1), fraction.len(), notation, power);
        // Go reads a bare suffix, sign or point as zero, but only on its fast path.
        if text.is_empty() || !(has_digits || compact) {
            return Err(Fault::new(MALFORMED));
        }
        let amount = Self {
            compact,
            ..read_digits(whole, fraction, notation)
        };
        let amount = apply_suffix(amount, power);
        Ok(if negative { -amount } else { amount })
    }
}

/// The notation of a suffix, and its power of two (if binary) or of ten.
fn read_suffix(suffix: &str) -> Option<(Notation, i64)> {
    let index = |suffixes: &[&str]| suffixes.iter().position(|known| *known == suffix);
    if let Some(index) = index(&DECIMAL_SUFFIXES) {
        return Some((Notation::Decimal, NANO + 3 * index as i64));
    }
    if let Some(index) = index(&BINARY_SUFFIXES) {
        return Some((Notation::Binary, 10 * index as i64));
    }
    let exponent: i64 = suffix.strip_prefix(['e', 'E'])?.parse().ok()?;
    Some((Notation::Exponent, i64::from(exponent as i32)))
}

fn bad_suffix(suffix: &str, has_digits: bool) -> Fault {
    if !has_digits || !suffix.chars().all(|c| c.is_alphabetic() || c == ' ') {
        return Fault::new(MALFORMED);
    }
    Fault::new(format!(
        "has the unknown unit {suffix:?}: use m, k, M, G, T, P, E, Ki, Mi, Gi, Ti, Pi or Ei"
    ))
}

fn is_compact(whole: usize, fraction: usize, notation: Notation, power: i64) -> bool {
    match notation {
        Notation::Binary => fraction == 0 && whole as i64 + power * 3 / 10 <= 14,
        _ => whole + fraction <= 18 && power - fraction as i64 >= NANO,
    }
}

/// The number before the suffix. Digits that do not fit round it up.
fn read_digits(whole: &str, fraction: &str, notation: Notation) -> Quantity {
    // A binary suffix multiplies by up to 2^60, which needs room.
    let limit = 10_i128.pow(if notation == Notation::Binary { 19 } else { 36 });
    let (mut mantissa, mut exponent, mut inexact) = (0, -(fraction.len() as i64), false);
    for digit in whole.bytes().chain(fraction.bytes()) {
        if mantissa < limit {
            mantissa = mantissa * 10 + i128::from(digit - b'0');
        } else {
            exponent += 1;
            inexact |= digit != b'0';
        }
    }
    Quantity {
        mantissa: mantissa + i128::from(inexact),
        exponent,
        notation,
        compact: false,
    }
}

fn apply_suffix(mut amount: Quantity, power: i64) -> Quantity {
    if amount.notation != Notation::Binary {
        amount.exponent += power;
        return amount.rounded(NANO);
    }
    amount.mantissa <<= power;
    let most = Quantity {
        compact: false,
        ..Quantity::from(i64::MAX)
    };
    amount
        .rounded(NANO)
        .min(most.with_notation(Notation::Binary))
}
