//! A Kubernetes version, and the range of those that podfate knows.

use core::fmt;

use crate::base::prelude::*;

pub(crate) const OLDEST_MINOR: u32 = 30;

pub(crate) const NEWEST_MINOR: u32 = 37;

/// The stock node's version: the newest whose kubelet, API server and scheduler are all recorded.
pub(crate) const STOCK_VERSION: Version = Version { minor: 34, patch: Some(3) };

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

    pub fn nearest_known_minor(self) -> u32 {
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
