//! Kubernetes versions as data. Rules ask a [`KubeComponent`] about a gate or a change, never about a number.

pub(crate) mod apis;
mod changes;
pub(crate) mod fields;
mod gate_row;
mod gate_table;
mod gates;
mod version;

use core::ops::Range;

pub(crate) use self::changes::VersionChange;
pub(crate) use self::gate_row::GateSettings;
pub(crate) use self::gate_table::Gate;
pub(crate) use self::gates::{GateStatus, gate_names};
pub(crate) use self::version::{NEWEST_MINOR, OLDEST_MINOR, STOCK_VERSION, Version, leading_numbers};
use crate::base::prelude::*;

/// The minors from this one on.
const fn since(minor: u32) -> Range<u32> {
    minor..u32::MAX
}

/// One kubelet or API server: its version and its gates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KubeComponent {
    pub version: Version,
    /// What the operator set. It outlives an upgrade, where defaults do not.
    pub settings: GateSettings,
    gates: u128,
    changes: u128,
}

const _: () = assert!(gate_table::READ.len() <= 128 && changes::CHANGES.len() <= 128);

impl KubeComponent {
    pub fn new(version: Version, settings: GateSettings) -> Self {
        let minor = version.nearest_known_minor();
        let bit = |(gate, row): &(Gate, gate_row::Row)| u128::from(row.is_on(minor, &settings)) << *gate as u32;
        let gates = gate_table::READ.iter().map(bit).sum();
        let arrived = |(change, releases): &(VersionChange, &[_])| {
            u128::from(changes::arrived(releases, version)) << *change as u32
        };
        Self { version, settings, gates, changes: changes::CHANGES.iter().map(arrived).sum() }
    }

    pub fn enables(&self, gate: Gate) -> bool {
        self.gates >> gate as u32 & 1 == 1
    }

    pub fn has(&self, change: VersionChange) -> bool {
        self.changes >> change as u32 & 1 == 1
    }

    /// The `effective` gates that podfate knows and that this version would not give anyway.
    pub fn departures(&self, effective: &GateSettings) -> GateSettings {
        let departs = |(name, on): &(&String, &bool)| Gate::named(name).is_some_and(|gate| self.enables(gate) != **on);
        effective.iter().filter(departs).map(|(name, on)| (name.clone(), *on)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn component(version: &str, settings: &[(&str, bool)]) -> KubeComponent {
        KubeComponent::new(
            Version::parse(version).unwrap(),
            settings.iter().map(|(name, on)| ((*name).into(), *on)).collect(),
        )
    }

    #[test]
    fn gates_follow_their_stage_and_settings() {
        let gate = Gate::UserNamespacesSupport;
        for (version, settings, expected) in [
            ("1.29.4", &[][..], false),
            ("1.32", &[], false),
            ("1.32", &[("UserNamespacesSupport", true)], true),
            ("1.32", &[("AllBeta", true)], true),
            ("1.32", &[("AllAlpha", true)], false),
            ("v1.33.4-eks-1", &[], true),
            ("1.35", &[("UserNamespacesSupport", false)], false),
            ("1.36", &[("UserNamespacesSupport", false)], true),
            ("1.99", &[], true),
        ] {
            assert_eq!(component(version, settings).enables(gate), expected, "{version} {settings:?}");
        }
        assert!(!component("1.33", &[("HostnameOverride", true)]).enables(Gate::HostnameOverride));
    }

    #[test]
    fn backports_count_from_their_patch() {
        for (version, expected) in [
            ("1.30.14", false),
            ("1.31.12", false),
            ("1.31.13", true),
            ("1.32.3", false),
            ("1.33", true),
            ("1.35.0", true),
        ] {
            assert_eq!(component(version, &[]).has(VersionChange::InterruptsMasked), expected, "{version}");
        }
    }

    #[test]
    fn the_changes_are_in_order() {
        for (change, releases) in changes::CHANGES {
            assert!(releases.is_sorted_by(|a, b| a.0 < b.0), "{change:?}");
        }
    }
}
