//! What an admission webhook answers: allow, warn, deny or patch.
//!
//! Every host that sits in front of an API server asks here, so that they all decide alike. A denial must never
//! be why a cluster cannot recover, so `change` and `certainty` each hold a veto.

mod certainty;
mod change;
mod host_users;
mod status;
#[cfg(test)]
mod tests;
mod wording;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::apiserver::gated::{FIELD_DROPPED, HOST_USERS_DROPPED};
use crate::fleet::candidate::MISSPELT;
use crate::fleet::{Candidate, Fleet};
use crate::json::{self, text_at, to_value};
use crate::prelude::*;
use crate::report::{Finding, InputError, Severity, Verdict, Workload};
use change::Change;
use wording::Remarks;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mode {
    #[default]
    Warn,
    Deny,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Phase {
    #[default]
    Validating,
    Mutating,
}

struct Settings {
    mode: Mode,
    phase: Phase,
    /// The host doubts that the fleet still matches the cluster.
    stale: bool,
    preserve_status: bool,
}

#[derive(Default, Serialize)]
struct Answer {
    /// Set from `message`.
    allowed: bool,
    /// Why the request is denied.
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    warnings: Vec<String>,
    /// The rules behind the message, the warnings and the patch.
    rules: BTreeSet<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
    /// A JSON Patch.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    patch: Vec<Value>,
    /// The object's kind and name, which are safe to log.
    #[serde(skip_serializing_if = "Option::is_none")]
    subject: Option<String>,
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    unreadable: bool,
}

/// Only bad settings are an error. A request that cannot be read is allowed, with a warning.
pub(crate) fn review(fleet: &Fleet, call: &Value) -> Result<Value, InputError> {
    let settings = Settings {
        mode: setting(call, "mode")?,
        phase: setting(call, "phase")?,
        stale: setting(call, "stale")?,
        preserve_status: setting(call, "preserveStatus")?,
    };
    let request = &call["request"];
    let answer = answer(fleet, request, &settings).unwrap_or_else(|error| Answer {
        warnings: vec![wording::unreadable(&error)],
        unreadable: true,
        ..Answer::default()
    });
    Ok(to_value(&Answer { allowed: answer.message.is_none(), subject: wording::subject(request), ..answer }))
}

fn setting<T: serde::de::DeserializeOwned + Default>(call: &Value, key: &str) -> Result<T, InputError> {
    let given: Option<T> = json::read(&call[key], "").map_err(|error| error.within(key))?;
    Ok(given.unwrap_or_default())
}

fn answer(fleet: &Fleet, request: &Value, settings: &Settings) -> Result<Answer, InputError> {
    let change = match Change::read(request)? {
        Some(change) if text_at(request, "subResource").is_empty() => change,
        Some(change) if settings.phase == Phase::Mutating && settings.preserve_status => {
            return status::preserve(&change, text_at(request, "subResource"));
        }
        _ => return Ok(Answer::default()),
    };
    let Some(candidate) = fleet.candidate(&change.object)?.filter(|it| !it.pod.is_static()) else {
        return Ok(Answer::default());
    };
    let mut remarks = Remarks::default();
    remarks.extend(host_users::dropped(fleet, &change, &candidate, settings.phase), None);
    if settings.phase == Phase::Mutating || !change.alters_the_pod(&candidate) {
        return Ok(remarks.into_warnings());
    }

    let workload = judge(fleet, &change, &candidate)?;
    let is_news = |finding: &&Finding| is_worth_a_warning(finding, fleet);
    remarks.extend(workload.findings.iter().filter(is_news).cloned(), None);
    for pool in &workload.pools {
        remarks.extend(pool.decision.findings.iter().filter(is_news).cloned(), Some(&pool.name));
    }
    remarks.pools = workload.pools.len();
    let answer = if settings.mode == Mode::Deny && workload.verdict == Verdict::Fails {
        let veto = change.exemption(&candidate).or(settings.stale.then_some("its view of the cluster is stale"));
        match veto.or_else(|| certainty::doubt(fleet, &change.object, &workload)) {
            Some(why) => remarks.into_reprieve(why),
            None => remarks.into_denial(),
        }
    } else {
        remarks.into_warnings()
    };
    Ok(Answer { verdict: Some(workload.verdict), ..answer })
}

/// The object has been through the API server. If a guess at that server's gates drops a field, the guess is wrong.
fn judge(fleet: &Fleet, change: &Change, candidate: &Candidate) -> Result<Workload, InputError> {
    if !fleet.cluster.api_is_known && candidate.findings.iter().any(is_a_drop) {
        let lenient = fleet.with_cluster(certainty::with_lenient_api(fleet.cluster.clone()));
        if let Some(candidate) = lenient.candidate(&change.object)? {
            return Ok(lenient.judge(&candidate));
        }
    }
    Ok(fleet.judge(candidate))
}

fn is_a_drop(finding: &Finding) -> bool {
    [FIELD_DROPPED.id, HOST_USERS_DROPPED.id].contains(&finding.rule)
}

fn is_worth_a_warning(finding: &Finding, fleet: &Fleet) -> bool {
    // The API server has removed misspelt fields already. One that is left is newer than podfate.
    let is_guess = finding.rule == MISSPELT.id || (is_a_drop(finding) && !fleet.cluster.api_is_known);
    !is_guess && (finding.counts_as(Severity::Error) || finding.counts_as(Severity::Warning))
}
