//! Kubernetes versions as data. Rules ask a [`KubeComponent`] about a gate or a change, never about a number.

pub(crate) mod apis;
mod changes;
pub(crate) mod fields;
mod gate_table;
mod gates;

use core::fmt;
use core::ops::Range;

pub(crate) use changes::VersionChange;
pub(crate) use gate_table::Gate;
pub(crate) use gates::{GateStatus, gate_names};

use crate::base::prelude::*;

pub(crate) const OLDEST_MINOR: u32 = 30;
pub(crate) const NEWEST_MINOR: u32 = 37;
/// The newest kubelet that the corpus has recordings of, and so the stock node's.
pub(crate) const NEWEST_RECORDED: Version = Version { minor: 34, patch: Some(3) };

pub(crate) type GateSettings = BTreeMap<String, bool>;

/// The minors from this one on.
const fn since(minor: u32) -> Range<u32> {
    minor..u32::MAX
}

/// A Kubernetes 1.x version. Without a patch number it stands for the minor's latest patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Version {
    pub minor: u32,
    pub patch: Option<u32>,
}

impl Version {
    /// Reads `1.34`, `v1.34.3` and vendors' forms such as `v1.31.4-eks-2d5f260`.
    pub fn parse(text: &str) -> Result<Self, String> {
        match leading_numbers(text.trim().trim_start_matches('v'))[..] {
            [1, minor] => Ok(Self { minor, patch: None }),
            [1, minor, patch, ..] => Ok(Self { minor, patch: Some(patch) }),
            _ => Err(format!("{} is not a Kubernetes version such as 1.34 or v1.34.3", crate::base::go::quote(text))),
        }
    }

    pub fn is_known(self) -> bool {
        self.minor == self.nearest_known_minor()
    }

    fn nearest_known_minor(self) -> u32 {
        self.minor.clamp(OLDEST_MINOR, NEWEST_MINOR)
    }
}

impl<'de> serde::Deserialize<'de> for Version {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

impl serde::Serialize for Version {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("v{self}"))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "1.{}", self.minor)?;
        self.patch.map_or(Ok(()), |patch| write!(formatter, ".{patch}"))
    }
}

/// The dotted numbers that a version starts with: `6.8.0-41-generic` gives 6, 8 and 0.
pub(crate) fn leading_numbers(text: &str) -> Vec<u32> {
    let dotted = text.split(|c: char| !c.is_ascii_digit() && c != '.').next().unwrap_or_default();
    dotted.split('.').map_while(|number| number.parse().ok()).collect()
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
        let bit = |(gate, row): &(Gate, gates::Row)| u128::from(row.is_on(minor, &settings)) << *gate as u32;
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

    /// Of a component's `effective` gates, those that podfate knows and that this release would not give anyway.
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
