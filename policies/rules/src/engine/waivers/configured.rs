//! A waiver in the options: what it selects, when it ends, and what makes it invalid.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use k8s_openapi::jiff::civil::Date;
use k8s_openapi::jiff::tz::Offset;
use podfate_api::Waiver;

use crate::base::prelude::*;
use crate::base::{InputError, glob};
use crate::engine::catalogue;
use crate::engine::workload_id::WorkloadId;

/// Whether a waiver is for this workload. A selector that is absent matches every workload.
pub(super) fn selects(waiver: &Waiver, id: &WorkloadId) -> bool {
    let matches = |selector: &Option<String>, value| selector.as_ref().is_none_or(|it| glob::matches(it, value));
    matches(&waiver.kind, id.kind) && matches(&waiver.namespace, id.namespace) && matches(&waiver.name, id.name)
}

/// Whether a waiver's `rule` covers a finding. `RULE.POLICY` is for one admission policy's findings.
pub(super) fn covers(waived: &str, rule: &str, policy: Option<&str>) -> bool {
    match waived.split_once('.') {
        Some((waived, name)) => glob::matches(waived, rule) && policy.is_some_and(|policy| glob::matches(name, policy)),
        None => glob::matches(waived, rule),
    }
}

/// A waiver's last day, if that has passed. Without a clock nothing expires.
pub(super) fn ended(waiver: &Waiver, now: Option<&Time>) -> Option<Date> {
    let today = Offset::UTC.to_datetime(now?.0).date();
    read_date(waiver.expires.as_ref()?).filter(|last| *last < today)
}

/// Reads a date such as `2027-01-31` or `2027/1/31`, and passes over a time of day.
///
/// The year must come first and in full, since 01/02/03 is February to some and January to others.
fn read_date(text: &str) -> Option<Date> {
    let day = text.trim().split(['T', ' ']).next()?.replace(['/', '.'], "-");
    Date::strptime("%Y-%m-%d", &day).ok().filter(|_| day.find('-') == Some(4))
}

/// The key of a waiver that is at fault, and how.
pub(super) fn flaw(rule: &str, reason: &str) -> Option<(&'static str, String)> {
    let id = rule.split_once('.').filter(|(id, _)| id.starts_with("admission-policy-")).map_or(rule, |(id, _)| id);
    if let Err(message) = catalogue::find(id)
        && !catalogue::all().iter().any(|known| glob::matches(id, known.id))
    {
        return Some(("rule", message));
    }
    if reason.trim().is_empty() {
        return Some(("reason", format!("the waiver of {rule} gives no reason")));
    }
    None
}

pub(in crate::engine) fn validate(waivers: &[Waiver]) -> Result<(), InputError> {
    for (index, waiver) in waivers.iter().enumerate() {
        if let Some((key, message)) = flaw(&waiver.rule, &waiver.reason) {
            return Err(InputError::new(path!(waivers[index]).key(key), message));
        }
        if waiver.expires.as_ref().is_some_and(|text| read_date(text).is_none()) {
            return Err(InputError::new(
                path!(waivers[index].expires),
                "expected a date with the year first, such as 2027-01-31",
            ));
        }
    }
    Ok(())
}
