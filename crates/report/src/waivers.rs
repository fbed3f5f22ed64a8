//! Findings that do not count: the waived, and those that a baseline knows.

use std::fmt;

use podfate_host::Finding;
use serde::{Deserialize, Serialize};

use crate::Report;

pub(crate) const WAIVED: &str = "waived";
pub(crate) const KNOWN: &str = "known";

/// The policy gives a finding of the baseline this waiver.
pub(crate) fn is_known(finding: &Finding) -> bool {
    finding.waiver.as_deref() == Some("known from the baseline")
}

/// A rule that was waived for a workload or a pool.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Waived<'a> {
    kind: &'a str,
    namespace: &'a str,
    name: &'a str,
    rule: &'a str,
}

/// A waiver that covered nothing.
#[derive(Deserialize, Serialize)]
pub struct UnusedWaiver {
    /// Its place among the configuration's waivers.
    pub index: usize,
    /// Its line in that file.
    pub line: Option<usize>,
    rule: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    expired: Option<String>,
}

impl fmt::Display for UnusedWaiver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!("line {line}"));
        let details: Vec<String> =
            line.into_iter().chain(self.expired.iter().map(|day| format!("expired after {day}"))).collect();
        write!(f, "{} ({})", self.rule, details.join(", "))
    }
}

impl Report<'_> {
    /// Each waived finding's subject and rule.
    pub fn waived(&self) -> impl Iterator<Item = Waived<'_>> {
        let workloads = self.entries.iter().map(|entry| {
            let identity = &entry.identity;
            (identity.kind.as_str(), identity.namespace.as_str(), identity.name.as_str(), &entry.findings)
        });
        let pools =
            self.fleet.pools.iter().flat_map(|pool| pool.names().map(|name| ("NodePool", "", name, &pool.findings)));
        workloads.chain(pools).flat_map(|(kind, namespace, name, findings)| {
            let waived = findings.iter().filter(|finding| finding.waiver.is_some() && !is_known(finding));
            waived.map(move |finding| Waived { kind, namespace, name, rule: &finding.rule })
        })
    }
}
