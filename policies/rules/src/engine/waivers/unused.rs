//! The configured waivers that covered no finding.

use serde::{Deserialize, Serialize};

use super::configured::Waiver;
use crate::base::glob;
use crate::base::prelude::*;
use crate::engine::Fleet;
use crate::engine::options::Options;
use crate::engine::workload_id::WorkloadId;

/// A finding that a waiver covered.
#[derive(Deserialize)]
pub(crate) struct Use {
    pub kind: String,
    #[serde(default)]
    pub namespace: String,
    pub name: String,
    pub rule: String,
}

#[derive(Serialize)]
pub(crate) struct Unused {
    /// The waiver's position among the options' waivers.
    pub index: usize,
    pub rule: String,
    /// The day on which it ended, if that is why.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expired: Option<String>,
}

/// The configured waivers that covered nothing.
fn unused(options: &Options, uses: &[Use]) -> Vec<Unused> {
    let unused = |(index, waiver): (usize, &Waiver)| {
        let is_its = |Use { kind, namespace, name, rule }: &Use| {
            glob::matches(&waiver.rule, rule) && waiver.selects(&WorkloadId { kind, namespace, name })
        };
        let expired = waiver.ended(options.now.as_ref()).map(|day| day.to_string());
        (expired.is_some() || !uses.iter().any(is_its)).then(|| Unused { index, rule: waiver.rule.clone(), expired })
    };
    options.waivers.iter().enumerate().filter_map(unused).collect()
}

impl Fleet {
    pub(crate) fn unused_waivers(&self, uses: &[Use]) -> Vec<Unused> {
        unused(&self.options, uses)
    }
}
