//! A CronJob's schedule and time zone.

use super::super::errors::Errors;
use crate::base::near_miss;
use crate::base::prelude::*;
use crate::model::workload::CronSpec;

const DESCRIPTORS: [&str; 7] = ["@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"];
const MONTHS: &[&str] = &["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const DAYS: &[&str] = &["sun", "mon", "tue", "wed", "thu", "fri", "sat"];

/// One of a schedule's five fields. Its names count up from its least value.
struct Unit {
    least: u64,
    most: u64,
    names: &'static [&'static str],
}

const UNITS: [Unit; 5] = [
    Unit { least: 0, most: 59, names: &[] },
    Unit { least: 0, most: 23, names: &[] },
    Unit { least: 1, most: 31, names: &[] },
    Unit { least: 1, most: 12, names: MONTHS },
    Unit { least: 0, most: 6, names: DAYS },
];

pub(super) fn check(spec: &CronSpec, errors: &mut Errors) {
    if spec.schedule.is_empty() {
        errors.required(path!(spec.schedule), "");
    } else if let Err(cause) = parse(&spec.schedule) {
        errors.invalid(path!(spec.schedule), &spec.schedule, &cause);
    }
    errors.not_negative(spec.starting_deadline_seconds, || path!(spec.startingDeadlineSeconds));
    if let Some(zone) = &spec.time_zone
        && !time_zones().any(|known| known == zone)
    {
        errors.invalid(path!(spec.timeZone), zone, &format!("unknown time zone {zone}"));
        errors.fix_last(|_| match near_miss::nearest(zone, time_zones()) {
            Some(meant) => format!("Did you mean {meant}?"),
            None => "Use a name of the IANA time zone database, such as Europe/Berlin.".into(),
        });
    }
    errors.one_of(spec.concurrency_policy.given(), &["Allow", "Forbid", "Replace"], || path!(spec.concurrencyPolicy));
    errors.not_negative(spec.successful_jobs_history_limit, || path!(spec.successfulJobsHistoryLimit));
    errors.not_negative(spec.failed_jobs_history_limit, || path!(spec.failedJobsHistoryLimit));
}

fn time_zones() -> impl Iterator<Item = &'static str> {
    include_str!("time_zones.txt").lines().skip(1).flat_map(str::split_ascii_whitespace)
}

fn parse(schedule: &str) -> Result<(), String> {
    if schedule.contains("TZ") {
        return Err("cannot use TZ or CRON_TZ in schedule, use timeZone field instead".into());
    }
    if let Some(duration) = schedule.strip_prefix("@every ") {
        return if is_duration(duration) { Ok(()) } else { Err(format!("failed to parse duration {schedule}")) };
    }
    if schedule.starts_with('@') {
        return if DESCRIPTORS.contains(&schedule) {
            Ok(())
        } else {
            Err(format!("unrecognized descriptor: {schedule}"))
        };
    }
    let fields: Vec<&str> = schedule.split_whitespace().collect();
    if fields.len() != UNITS.len() {
        return Err(format!("expected exactly 5 fields, found {}: [{}]", fields.len(), fields.join(" ")));
    }
    for (field, unit) in fields.into_iter().zip(&UNITS) {
        field.split(',').filter(|range| !range.is_empty()).try_for_each(|range| unit.parse_range(range))?;
    }
    Ok(())
}

/// Go's form, such as `1h30m`.
fn is_duration(text: &str) -> bool {
    let text = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_numeral = |c: char| c.is_ascii_digit() || c == '.';
    let mut units = text.split(is_numeral).filter(|unit| !unit.is_empty());
    text == "0"
        || (text.starts_with(is_numeral)
            && !text.ends_with(is_numeral)
            && units.all(|unit| ["ns", "us", "µs", "ms", "s", "m", "h"].contains(&unit)))
}

impl Unit {
    fn parse_range(&self, text: &str) -> Result<(), String> {
        let (range, step) = text.split_once('/').unwrap_or((text, "1"));
        let (first, last) = range.split_once('-').unwrap_or((range, range));
        let (first, last) = match first {
            "*" | "?" => (self.least, self.most),
            _ => (self.value(first)?, self.value(last)?),
        };
        if first < self.least {
            Err(format!("beginning of range ({first}) below minimum ({}): {text}", self.least))
        } else if last > self.most {
            Err(format!("end of range ({last}) above maximum ({}): {text}", self.most))
        } else if first > last {
            Err(format!("beginning of range ({first}) beyond end of range ({last}): {text}"))
        } else if number(step)? == 0 {
            Err(format!("step of range should be a positive number: {text}"))
        } else {
            Ok(())
        }
    }

    fn value(&self, text: &str) -> Result<u64, String> {
        let named = self.names.iter().zip(self.least..).find(|(name, _)| name.eq_ignore_ascii_case(text));
        named.map_or_else(|| number(text), |(_, value)| Ok(value))
    }
}

fn number(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("failed to parse int from {text}"))
}
