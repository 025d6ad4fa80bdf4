//! The parts of timestamps and durations.

use std::ops::RangeInclusive;

use jiff::SignedDuration;
use jiff::civil::DateTime;
use kubemodel_formats::Fault;
use kubemodel_formats::duration::{HOUR, MINUTE, SECOND};
use kubemodel_formats::time::Time;

use super::optionals::YEAR_ONE;
use super::{Cost, Function, in_range, read};
use crate::EvalError;
use crate::value::Outcome;
use crate::value::Value::{Duration, String as Text, Timestamp};

/// The seconds of the years 1 to 9999.
const SECONDS: RangeInclusive<i64> = YEAR_ONE..=253_402_300_799;

/// A function that reads a clock, in UTC or in a zone; and that counts a `$unit` in a duration.
macro_rules! part {
    ($name:literal, |$clock:ident| $read:expr $(, $unit:expr)?) => {
        function!(
            concat!(
                "timestamp.", $name, "() -> int; timestamp.", $name, "(string) -> int"
                $(, part!(@of_duration $name, $unit))?
            ),
            Cost::Unit, |_|
            [Timestamp(time)] => { let $clock = clock(time, "UTC")?; i64::from($read) },
            [Timestamp(time), Text(zone)] => { let $clock = clock(time, zone)?; i64::from($read) },
            $([Duration(length)] => length / $unit,)?
        )
    };
    (@of_duration $name:literal, $unit:expr) => {
        concat!("; duration.", $name, "() -> int")
    };
}

pub(super) const FUNCTIONS: &[Function] = &[
    part!("getFullYear", |clock| clock.year()),
    part!("getMonth", |clock| clock.month() - 1),
    part!("getDayOfYear", |clock| clock.day_of_year() - 1),
    part!("getDayOfMonth", |clock| clock.day() - 1),
    part!("getDate", |clock| clock.day()),
    part!("getDayOfWeek", |clock| clock
        .weekday()
        .to_sunday_zero_offset()),
    part!("getHours", |clock| clock.hour(), HOUR),
    part!("getMinutes", |clock| clock.minute(), MINUTE),
    part!("getSeconds", |clock| clock.second(), SECOND),
    part!(
        "getMilliseconds",
        |clock| clock.millisecond(),
        SECOND / 1000
    ),
];

/// `time + by`, if that is within the years that CEL knows.
pub(super) fn shifted<'a>(time: Time, by: SignedDuration) -> Outcome<'a> {
    let since_epoch = time.since_epoch.checked_add(by);
    let since_epoch = in_range(since_epoch.filter(|sum| SECONDS.contains(&sum.as_secs())))?;
    Ok(Timestamp(Time {
        since_epoch,
        ..time
    }))
}

fn clock(time: Time, zone: &str) -> Result<DateTime, EvalError> {
    let unknown = || Fault::new("must be a time zone, such as Europe/Paris or +01:00");
    in_range(read(zone, |zone| in_zone(time, zone).ok_or_else(unknown))?.clock())
}

fn in_zone(time: Time, zone: &str) -> Option<Time> {
    let Some((hours, minutes)) = zone.split_once(':') else {
        let is_utc = matches!(zone, "" | "UTC" | "Local");
        return if is_utc {
            Some(Time::utc(time.since_epoch))
        } else {
            time.in_zone(zone)
        };
    };
    let (hours, minutes) = (
        i32::from(hours.parse::<i16>().ok()?),
        i32::from(minutes.parse::<i16>().ok()?),
    );
    let minutes = if zone.starts_with('-') {
        -minutes
    } else {
        minutes
    };
    Some(Time {
        offset: (hours * 60 + minutes) * 60,
        ..time
    })
}
