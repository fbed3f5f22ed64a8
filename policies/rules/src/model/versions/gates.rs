//! How a feature gate stands in a version, and which settings of gates a component refuses.

use super::gate_table::{Gate, NEEDS, OTHERS, READ, UNCONFIRMED};
use super::{GateSettings, KubeComponent};
use crate::base::prelude::*;

/// These set every gate of their stage that is not set by name.
const GROUPS: [&str; 2] = ["AllAlpha", "AllBeta"];

/// Before its first entry a gate is `Gone`.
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
    pub fn all() -> impl Iterator<Item = &'static Self> {
        READ.iter().map(|(_, row)| row).chain(OTHERS)
    }

    fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|row| row.name == name)
    }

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

impl Gate {
    pub(crate) fn name(self) -> &'static str {
        READ.get(self as usize).map_or("", |(_, row)| row.name)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        READ.iter().find(|(_, row)| row.name == name).map(|(gate, _)| *gate)
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        READ.iter().map(|(_, row)| row.name)
    }
}

/// Every name that some version takes as a gate.
pub(crate) fn gate_names() -> impl Iterator<Item = &'static str> {
    Row::all().map(|row| row.name).chain(GROUPS)
}

/// What a version makes of a gate's name among its settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GateStatus {
    Settable,
    LockedTo(bool),
    /// Another version has it, and this one has not.
    Absent,
    /// No version that podfate knows has it.
    Foreign,
}

impl KubeComponent {
    pub fn status(&self, name: &str) -> GateStatus {
        let Some(row) = Row::named(name) else {
            return if GROUPS.contains(&name) { GateStatus::Settable } else { GateStatus::Foreign };
        };
        match row.stage(self.version.nearest_known_minor()) {
            Maturity::Locked => GateStatus::LockedTo(true),
            Maturity::LockedOff => GateStatus::LockedTo(false),
            Maturity::Merged | Maturity::Gone => GateStatus::Absent,
            _ => GateStatus::Settable,
        }
    }

    /// Whether this version may have removed a gate that the table still gives it.
    pub fn may_lack(&self, name: &str) -> bool {
        let (minor, names) = UNCONFIRMED;
        self.version.minor == minor && names.contains(&name)
    }

    /// Whether the gate exists in this version and is not locked.
    pub fn can_set(&self, gate: Gate) -> bool {
        self.status(gate.name()) == GateStatus::Settable
    }

    /// `None` for a name that is not one gate's.
    pub fn is_on(&self, name: &str) -> Option<bool> {
        Some(Row::named(name)?.is_on(self.version.nearest_known_minor(), &self.settings))
    }

    /// Each gate that is on, with those that it needs and that are off.
    pub fn unmet_needs(&self) -> BTreeMap<&'static str, Vec<&'static str>> {
        let mut unmet: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &(gate, needed, since) in NEEDS {
            if self.version.minor >= since && self.is_on(gate).on() && !self.is_on(needed).on() {
                unmet.entry(gate).or_default().push(needed);
            }
        }
        unmet
    }
}

#[cfg(test)]
mod tests {
    use super::super::{NEWEST_MINOR, OLDEST_MINOR, Version};
    use super::*;

    #[test]
    fn the_table_is_in_order() {
        for Row { name, stages } in Row::all() {
            assert!(stages.is_sorted_by(|a, b| a.0 < b.0), "{name}");
            assert!(stages.iter().all(|(minor, _)| (OLDEST_MINOR..=NEWEST_MINOR).contains(minor)), "{name}");
        }
        let mentioned = NEEDS.iter().flat_map(|(gate, needed, _)| [gate, needed]).chain(UNCONFIRMED.1);
        assert_eq!(mentioned.filter(|name| Row::named(name).is_none()).count(), 0);
    }

    #[test]
    fn the_defaults_of_every_version_meet_their_needs() {
        for minor in OLDEST_MINOR..=NEWEST_MINOR {
            let component = KubeComponent::new(Version { minor, patch: None }, GateSettings::new());
            assert_eq!(component.unmet_needs(), BTreeMap::new(), "1.{minor}");
        }
    }
}
