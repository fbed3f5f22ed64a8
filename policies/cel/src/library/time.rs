//! Timestamps and durations. Time zones with a name are unknown, since their table would be large and go stale.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time, datetime};

use super::Context;
use super::sum::overflow;
use crate::prelude::*;
use crate::value::{Opaque, Timestamp};

const EPOCH: DateTime = datetime(1970, 1, 1, 0, 0, 0, 0);
const SECOND: i64 = 1_000_000_000;

const UNITS: [(&str, i64); 8] = [
    ("ns", 1),
    ("us", 1000),
    ("µs", 1000),
    ("μs", 1000),
    ("ms", 1_000_000),
    ("s", SECOND),
    ("m", 60 * SECOND),
    ("h", 3600 * SECOND),
];

pub(super) fn call<'a>(context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    let refused = |to| failed(format!("type conversion error from 'string' to 'google.protobuf.{to}'"));
    match (context.name, arguments) {
        ("duration", [Value::String(text)]) => {
            parse_duration(text).map(Value::Duration).ok_or_else(|| refused("Duration"))
        }
        ("duration", [Value::Duration(nanoseconds)]) => Ok(Value::Duration(*nanoseconds)),
        ("timestamp", [Value::String(text)]) => {
            let (local, offset) = parse_timestamp(text).ok_or_else(|| refused("Timestamp"))?;
            shifted(Timestamp { utc: local, offset }, SignedDuration::from_secs(-offset))
        }
        ("timestamp", [Value::Int(seconds)]) => {
            shifted(Timestamp { utc: EPOCH, offset: 0 }, SignedDuration::from_secs(*seconds))
        }
        ("timestamp", [value]) => of(value).map(|_| value.clone()),
        ("getHours", [Value::Duration(nanoseconds)]) => Ok(Value::Int(nanoseconds / (3600 * SECOND))),
        ("getMinutes", [Value::Duration(nanoseconds)]) => Ok(Value::Int(nanoseconds / (60 * SECOND))),
        ("getSeconds", [Value::Duration(nanoseconds)]) => Ok(Value::Int(nanoseconds / SECOND)),
        ("getMilliseconds", [Value::Duration(nanoseconds)]) => Ok(Value::Int(nanoseconds / 1_000_000)),
        (name, [value]) => part(name, of(value)?.utc),
        (name, [value, Value::String(zone)]) => part(name, local(of(value)?.utc, zone_offset(zone)?)?),
        _ => Err(no_overload()),
    }
}

fn of(value: &Value) -> Result<Timestamp> {
    if let Some(Opaque::Timestamp(timestamp)) = value.opaque() { Ok(*timestamp) } else { Err(no_overload()) }
}

fn part<'a>(name: &str, time: DateTime) -> Result<Value<'a>> {
    Ok(Value::Int(match name {
        "getFullYear" => time.year().into(),
        "getMonth" => (time.month() - 1).into(),
        "getDayOfYear" => (time.day_of_year() - 1).into(),
        "getDayOfMonth" => (time.day() - 1).into(),
        "getDate" => time.day().into(),
        "getDayOfWeek" => time.weekday().to_sunday_zero_offset().into(),
        "getHours" => time.hour().into(),
        "getMinutes" => time.minute().into(),
        "getSeconds" => time.second().into(),
        "getMilliseconds" => time.millisecond().into(),
        _ => return Err(no_overload()),
    }))
}

fn local(utc: DateTime, offset: i64) -> Result<DateTime> {
    utc.checked_add(SignedDuration::from_secs(offset)).map_err(|_| unknown("a time after the year 9999"))
}

fn zone_offset(zone: &str) -> Result<i64> {
    let offset = || {
        let (hours, minutes) = zone.strip_prefix(['+', '-']).unwrap_or(zone).split_once(':')?;
        let seconds = i64::from(hours.parse::<u8>().ok()?) * 3600 + i64::from(minutes.parse::<u8>().ok()?) * 60;
        Some(if zone.starts_with('-') { -seconds } else { seconds })
    };
    if matches!(zone, "" | "UTC") { Ok(0) } else { offset().ok_or_else(|| unknown("a time zone's rules")) }
}

fn shifted<'a>(timestamp: Timestamp, by: SignedDuration) -> Result<Value<'a>> {
    let utc = timestamp.utc.checked_add(by).ok().filter(|utc| utc.year() >= 1);
    Ok(Opaque::Timestamp(Timestamp { utc: utc.ok_or_else(|| failed("timestamp overflow"))?, ..timestamp }).into())
}

pub(super) fn sum<'a>(left: &Value, right: &Value) -> Result<Value<'a>> {
    match (left, right) {
        (Value::Duration(left), Value::Duration(right)) => {
            left.checked_add(*right).map(Value::Duration).ok_or_else(overflow)
        }
        (Value::Duration(by), time) | (time, Value::Duration(by)) => {
            shifted(of(time)?, SignedDuration::from_nanos(*by))
        }
        _ => Err(no_overload()),
    }
}

pub(crate) fn difference<'a>(left: &Value, right: &Value) -> Result<Value<'a>> {
    let nanoseconds = match (left, right) {
        (Value::Duration(left), Value::Duration(right)) => left.checked_sub(*right),
        (_, Value::Duration(by)) => return shifted(of(left)?, -SignedDuration::from_nanos(*by)),
        _ => i64::try_from(of(left)?.utc.duration_since(of(right)?.utc).as_nanos()).ok(),
    };
    nanoseconds.map(Value::Duration).ok_or_else(overflow)
}

pub(super) fn unix_seconds(timestamp: &Timestamp) -> i64 {
    timestamp.utc.duration_since(EPOCH).as_nanos().div_euclid(SECOND.into()) as i64
}

pub(super) fn duration_text(nanoseconds: i64) -> String {
    format!("{}s", (nanoseconds / SECOND) as f64 + (nanoseconds % SECOND) as f64 / 1e9)
}

pub(super) fn timestamp_text(timestamp: &Timestamp) -> Result<String> {
    let (time, minutes) = (local(timestamp.utc, timestamp.offset)?, timestamp.offset.abs() / 60);
    let sign = if timestamp.offset < 0 { '-' } else { '+' };
    Ok(if minutes == 0 { format!("{time}Z") } else { format!("{time}{sign}{:02}:{:02}", minutes / 60, minutes % 60) })
}

/// The numbers in text of a fixed form, in which `#` stands for a digit.
fn numbers<const COUNT: usize>(text: &str, form: &str) -> Option<[i16; COUNT]> {
    let fits = |(byte, wanted): (u8, u8)| if wanted == b'#' { byte.is_ascii_digit() } else { byte == wanted };
    if text.len() != form.len() || !text.bytes().zip(form.bytes()).all(fits) {
        return None;
    }
    text.split(['-', ':']).map(|number| number.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub(super) fn parse_date(text: &str) -> Option<Date> {
    let [year, month, day] = numbers(text, "####-##-##")?;
    Date::new(year, month as i8, day as i8).ok()
}

/// The local time and the offset in seconds of an RFC 3339 timestamp. jiff's own parser takes many more forms.
pub(super) fn parse_timestamp(text: &str) -> Option<(DateTime, i64)> {
    let (date, rest) = text.split_once('T')?;
    let (time, zone) = rest.split_at(rest.find(['Z', '+', '-'])?);
    let (time, fraction) = time.split_once(['.', ',']).unwrap_or((time, "0"));
    let [hour, minute, second] = numbers(time, "##:##:##")?;
    if fraction.is_empty() || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let time = Time::new(hour as i8, minute as i8, second as i8, format!("{fraction:0<9.9}").parse().ok()?).ok()?;
    let [hours, minutes] = if zone == "Z" { [0, 0] } else { numbers(zone.strip_prefix(['+', '-'])?, "##:##")? };
    let offset = i64::from(hours * 60 + minutes) * if zone.starts_with('-') { -60 } else { 60 };
    (hours <= 24 && minutes <= 60).then_some((parse_date(date)?.to_datetime(time), offset))
}

/// The nanoseconds in a duration as Go writes it, such as `-1h30.5m`.
fn parse_duration(text: &str) -> Option<i64> {
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    if rest == "0" {
        return Some(0);
    }
    let mut total = 0_i128;
    loop {
        let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
        let (number, after) = rest.split_at(rest.find(|c| !is_numeric(c))?);
        let (unit, after) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        let (_, unit) = UNITS.into_iter().find(|(name, _)| *name == unit)?;
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        if (whole.is_empty() && fraction.is_empty()) || fraction.contains('.') {
            return None;
        }
        let whole: u64 = if whole.is_empty() { 0 } else { whole.parse().ok()? };
        let fraction: i128 = format!("{fraction:0<18.18}").parse().ok()?;
        total =
            total.checked_add(i128::from(whole) * i128::from(unit) + fraction * i128::from(unit) / 10_i128.pow(18))?;
        rest = after;
        if rest.is_empty() {
            return i64::try_from(if text.starts_with('-') { -total } else { total }).ok();
        }
    }
}
