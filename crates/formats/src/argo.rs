//! The strings that Argo Rollouts reads in its own way.

mod condition;
mod tokens;

pub use self::condition::check_condition;
use crate::{Fault, duration};

/// The whole seconds of a pause: a bare number of them, or a Go duration, cut towards zero.
pub fn pause_seconds(text: &str) -> Result<i64, Fault> {
    const NANOSECONDS: i64 = 1_000_000_000;
    let bare = text.parse::<i32>().map(i64::from);
    bare.or_else(|_| Ok(duration::parse(text)? / NANOSECONDS))
}

/// A `maxSurge` or `maxUnavailable` in quotes, which is a percentage even without its `%`.
pub fn percentage(text: &str) -> Result<i64, Fault> {
    let number = text.replace('%', "").parse();
    number.map_err(|_| Fault::new("is not a whole percentage"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_is_seconds_or_a_go_duration() {
        for (text, seconds) in [
            ("10", 10),
            ("+7", 7),
            ("-3", -3),
            ("1h30m", 5400),
            ("1.5m", 90),
            ("-500ms", 0),
        ] {
            assert_eq!(pause_seconds(text).ok(), Some(seconds), "{text}");
        }
        for text in ["", "1d", "1.5", "1 s", "1S", "2147483648"] {
            assert!(pause_seconds(text).is_err(), "{text}");
        }
    }

    #[test]
    fn any_whole_number_is_a_percentage() {
        assert_eq!(
            ["25%", "2", "-5%", "1.5%", "oops"].map(|text| percentage(text).ok()),
            [Some(25), Some(2), Some(-5), None, None]
        );
    }
}
