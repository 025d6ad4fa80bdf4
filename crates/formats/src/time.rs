//! Points in time, as Go reads RFC 3339.

use std::fmt;

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use crate::Fault;
use crate::duration::SECOND;
use crate::scan::{number, split_digits, split_sign};

const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

/// A point in time, with the offset that it was written in.
#[derive(Clone, Copy, Debug)]
pub struct Time {
    /// The time since 1970 began in UTC.
    pub since_epoch: SignedDuration,
    /// Seconds east of UTC.
    pub offset: i32,
}

impl Time {
    /// The time so long after 1970 began, in UTC.
    pub fn utc(since_epoch: SignedDuration) -> Self {
        Self {
            since_epoch,
            offset: 0,
        }
    }

    /// What a clock shows at this time's offset, if the year has four digits.
    pub fn clock(self) -> Option<DateTime> {
        let offset = SignedDuration::from_secs(self.offset.into());
        EPOCH
            .checked_add(self.since_epoch.checked_add(offset)?)
            .ok()
    }

    /// The same point in time, at the offset that the IANA zone `name` then has.
    pub fn in_zone(self, name: &str) -> Option<Self> {
        let instant = Timestamp::from_duration(self.since_epoch).unwrap_or(Timestamp::MAX);
        Some(Self {
            offset: zone(name)?.to_offset(instant).seconds(),
            ..self
        })
    }
}

impl fmt::Display for Time {
    /// RFC 3339, with as many decimals as it takes.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.clock().unwrap_or(DateTime::MAX))?;
        let (sign, minutes) = (
            if self.offset < 0 { '-' } else { '+' },
            self.offset.abs() / 60,
        );
        match self.offset {
            0 => formatter.write_str("Z"),
            _ => write!(formatter, "{sign}{:02}:{:02}", minutes / 60, minutes % 60),
        }
    }
}

/// Reads `2024-05-01T12:00:00Z`, with any decimals and offset.
pub fn parse(text: &str) -> Result<Time, Fault> {
    let time = read_clock(text).and_then(|(clock, _, zone)| at_offset(clock, zone));
    time.ok_or(Fault::new(
        "must be an RFC 3339 time, such as 2024-05-01T12:00:00Z",
    ))
}

/// Reads a time with exactly six decimals, as a `MicroTime` has.
pub fn parse_micro(text: &str) -> Result<Time, Fault> {
    let clock = read_clock(text).filter(|(_, decimals, _)| *decimals == 6);
    clock
        .and_then(|(clock, _, zone)| at_offset(clock, zone))
        .ok_or(Fault::new(
            "must be an RFC 3339 time with six decimals, such as 2024-05-01T12:00:00.000000Z",
        ))
}

/// Reads `2024-05-01`, as the start of that day in UTC.
pub fn parse_date(text: &str) -> Result<Time, Fault> {
    let time = read_date(text).and_then(|date| at_offset(date.into(), "Z"));
    time.ok_or(Fault::new("must be a date, such as 2024-05-01"))
}

/// Whether `name` is in the IANA time zone database, with exactly that case.
pub fn is_zone(name: &str) -> bool {
    zone(name).is_some()
}

fn zone(name: &str) -> Option<TimeZone> {
    let zone = jiff::tz::db().get(name).ok()?;
    (zone.iana_name() == Some(name)).then_some(zone)
}

fn fixed(text: &str, width: usize) -> Option<u32> {
    number(text, 10).filter(|_| text.len() == width)
}

fn read_date(text: &str) -> Option<Date> {
    let (year, rest) = text.split_once('-')?;
    let (month, day) = rest.split_once('-')?;
    Date::new(
        fixed(year, 4)? as i16,
        fixed(month, 2)? as i8,
        fixed(day, 2)? as i8,
    )
    .ok()
}

/// The date and time, the count of decimals, and what follows.
fn read_clock(text: &str) -> Option<(DateTime, usize, &str)> {
    let (date, rest) = text.split_once('T')?;
    let (hour, rest) = rest.split_once(':')?;
    let (minute, rest) = rest.split_once(':')?;
    let (second, rest) = split_digits(rest);
    // Go also takes an hour of one digit, and a decimal comma.
    let hour = fixed(hour, 2).or(fixed(hour, 1))?;
    let decimals = rest.strip_prefix(['.', ',']).map(split_digits);
    let (decimals, rest) = decimals
        .filter(|(digits, _)| !digits.is_empty())
        .unwrap_or(("", rest));
    let kept = &decimals[..decimals.len().min(9)];
    let nanos = kept.parse().unwrap_or(0) * (SECOND as i32 / 10_i32.pow(kept.len() as u32));
    let (minute, second) = (fixed(minute, 2)? as i8, fixed(second, 2)? as i8);
    let time = jiff::civil::Time::new(hour as i8, minute, second, nanos).ok()?;
    Some((read_date(date)?.to_datetime(time), decimals.len(), rest))
}

fn at_offset(clock: DateTime, zone: &str) -> Option<Time> {
    let offset = if zone == "Z" { 0 } else { read_offset(zone)? };
    let since_epoch = clock.duration_since(EPOCH) - SignedDuration::from_secs(offset.into());
    Some(Time {
        since_epoch,
        offset,
    })
}

fn read_offset(text: &str) -> Option<i32> {
    let (negative, digits) = split_sign(text);
    let (hours, minutes) = digits
        .split_once(':')
        .filter(|_| digits.len() < text.len())?;
    let (hours, minutes) = (fixed(hours, 2)?, fixed(minutes, 2)?);
    let seconds = (hours * 60 + minutes) as i32 * 60;
    (hours <= 24 && minutes <= 60).then_some(if negative { -seconds } else { seconds })
}
