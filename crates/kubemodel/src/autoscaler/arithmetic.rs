//! The recommender's arithmetic. It is in doubles, in the recommender's own order of operations,
//! because any other order is now and then one unit off.

use std::time::Duration;

/// The most that the recommender ever asks for, in millicores or bytes.
const LARGEST_AMOUNT: f64 = 1e14;

/// A number as millicores or bytes. NaN, which comes of zero times infinity, is 0.
pub(super) fn amount(number: f64) -> u64 {
    number.clamp(0.0, LARGEST_AMOUNT) as u64
}

pub(super) fn scale(base: u64, factor: f64) -> u64 {
    amount(base as f64 * factor)
}

pub(super) fn with_margin(base: u64, fraction: f64) -> u64 {
    base + scale(base, fraction)
}

/// How many `interval`s of history there are, by the clock or at one sample a minute, if fewer.
pub(super) fn confidence(span_nanoseconds: i64, samples: i64, interval: Duration) -> f64 {
    let by_clock = span_nanoseconds as f64 / interval.as_nanos() as f64;
    by_clock.min(samples as f64 / (interval.as_secs_f64() / 60.0))
}

/// Moves a bound away from the target, by less and less as confidence grows.
pub(super) fn widen(base: u64, confidence: f64, multiplier: f64, exponent: i32) -> u64 {
    scale(base, power(1.0 + multiplier / confidence, exponent))
}

/// One container's share of the least that a pod gets.
pub(super) fn share_of_minimum(pod_minimum: u64, containers: usize) -> u64 {
    scale(pod_minimum, 1.0 / containers as f64)
}

pub(super) fn round_up(base: u64, multiple: u64) -> u64 {
    base.checked_next_multiple_of(multiple).unwrap_or(base)
}

/// Squares and multiplies from the lowest bit up, as Go does; `powi` does not promise an order.
pub(super) fn power(base: f64, exponent: i32) -> f64 {
    let (mut result, mut square, mut bits) = (1.0, base, exponent.unsigned_abs());
    while bits > 0 {
        if bits & 1 == 1 {
            result *= square;
        }
        square *= square;
        bits >>= 1;
    }
    if exponent < 0 { 1.0 / result } else { result }
}
