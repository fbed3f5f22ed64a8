//! How a feature gate stands in a version, and which settings of gates a component refuses.

use super::KubeComponent;
use super::gate_row::{GROUPS, Maturity, Row};
use super::gate_table::{Gate, NEEDS};
use crate::base::prelude::*;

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

    /// Whether the gate exists in this version and is not locked.
    pub fn can_set(&self, gate: Gate) -> bool {
        self.status(gate.name()) == GateStatus::Settable
    }

    /// Whether the gate of this name is on. `None` for a name that is not one gate's.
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
    use crate::model::versions::GateSettings;

    #[test]
    fn the_table_is_in_order() {
        for Row { name, stages } in Row::all() {
            assert!(stages.is_sorted_by(|a, b| a.0 < b.0), "{name}");
            assert!(stages.iter().all(|(minor, _)| (OLDEST_MINOR..=NEWEST_MINOR).contains(minor)), "{name}");
        }
        let mentioned = NEEDS.iter().flat_map(|(gate, needed, _)| [gate, needed]);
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
