//! One feature gate's history, and whether that leaves it on.

use crate::base::prelude::*;

pub(crate) type GateSettings = BTreeMap<String, bool>;

/// The names that set every gate of their stage that is not set by name.
pub(super) const GROUPS: [&str; 2] = ["AllAlpha", "AllBeta"];

/// A feature gate's stage and default in one version. Before its first entry a gate is `Gone`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Maturity {
    AlphaOff,
    AlphaOn,
    BetaOff,
    BetaOn,
    /// Generally available or deprecated, and still settable.
    On,
    Off,
    /// On for good.
    Locked,
    LockedOff,
    /// The feature stays, and its gate is no more.
    Merged,
    /// There is neither gate nor feature.
    Gone,
}

pub(super) struct Row {
    pub name: &'static str,
    pub stages: &'static [(u32, Maturity)],
}

impl Row {
    pub fn stage(&self, minor: u32) -> Maturity {
        self.stages.iter().rfind(|(since, _)| *since <= minor).map_or(Maturity::Gone, |(_, stage)| *stage)
    }

    pub fn is_on(&self, minor: u32, settings: &GateSettings) -> bool {
        let (stage, [all_alpha, all_beta]) = (self.stage(minor), GROUPS);
        let group = match stage {
            Maturity::Locked | Maturity::Merged => return true,
            Maturity::LockedOff | Maturity::Gone => return false,
            Maturity::AlphaOff | Maturity::AlphaOn => settings.get(all_alpha),
            Maturity::BetaOff | Maturity::BetaOn => settings.get(all_beta),
            Maturity::On | Maturity::Off => None,
        };
        let default = matches!(stage, Maturity::AlphaOn | Maturity::BetaOn | Maturity::On);
        settings.get(self.name).or(group).copied().unwrap_or(default)
    }
}
