//! A level at a version, and where a namespace gets those.

use core::fmt;

use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::cluster::objects::namespace_policy::POD_SECURITY_PREFIX;
use crate::model::pod::Pod;
use crate::model::versions::{Gate, OLDEST_MINOR};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Privileged,
    Baseline,
    Restricted,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Privileged => "privileged",
            Self::Baseline => "baseline",
            Self::Restricted => "restricted",
        }
    }

    fn named(name: &str) -> Option<Self> {
        [Self::Privileged, Self::Baseline, Self::Restricted].into_iter().find(|level| level.name() == name)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Policy {
    pub level: Level,
    /// The minor version that it is pinned to. `None` is `latest`.
    pinned: Option<u32>,
    /// The server's minor version. No server knows a policy that is newer than itself.
    server: u32,
    has_user_namespace_gate: bool,
}

impl Policy {
    /// Whether it has what the standards gained in Kubernetes 1.`minor`.
    pub fn is_from(&self, minor: u32) -> bool {
        self.pinned.unwrap_or(u32::MAX).min(self.server) >= minor
    }

    /// Whether checks are relaxed for a user namespace, where root is not root on the host.
    pub fn relaxes_for_user_namespace(&self, pod: &Pod) -> bool {
        pod.wants_user_namespace() && (self.is_from(35) || self.has_user_namespace_gate)
    }

    /// Whether checks are relaxed for a Windows pod, which cannot set what they ask for.
    pub fn relaxes_for_windows(&self, pod: &Pod) -> bool {
        pod.os_name() == Some("windows") && self.is_from(25)
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pinned {
            Some(minor) => write!(formatter, "{}:v1.{minor}", self.level.name()),
            None => write!(formatter, "{}:latest", self.level.name()),
        }
    }
}

pub(super) struct Policies {
    pub enforce: Policy,
    pub warn: Policy,
    pub audit: Policy,
}

impl Policies {
    pub fn of(namespace: &str, cluster: &Cluster) -> Self {
        let labels = cluster.objects.namespaces.get(namespace).into_iter().flatten();
        let of_namespace =
            Vec::from_iter(labels.filter_map(|(key, value)| Some((key.strip_prefix(POD_SECURITY_PREFIX)?, value))));
        let label = |key: &str| match (key, &cluster.enforced_everywhere) {
            ("enforce", Some(level)) => Some(level),
            _ => of_namespace.iter().find(|(its, _)| *its == key).map(|(_, value)| *value),
        };
        let default = |key: &str| cluster.objects.pod_security.as_ref()?.defaults.get(key).filter(|it| !it.is_empty());
        let policy = |mode: &str, version: &str, if_unreadable: Level| Policy {
            level: label(mode)
                .or(default(mode))
                .map_or(Level::Privileged, |name| Level::named(name).unwrap_or(if_unreadable)),
            pinned: label(version).or(default(version)).and_then(|it| it.strip_prefix("v1.")?.parse().ok()),
            server: cluster.api.version.minor.max(OLDEST_MINOR),
            has_user_namespace_gate: cluster.api.enables(Gate::UserNamespacesPodSecurityStandards),
        };
        let enforce = policy("enforce", "enforce-version", Level::Restricted);
        let mut warn = policy("warn", "warn-version", Level::Privileged);
        // A namespace that enforces a level warns of it too, unless it says otherwise.
        if label("warn").is_none() && label("enforce").is_some() && enforce.level > warn.level {
            warn = Policy {
                pinned: if label("warn-version").is_some() { warn.pinned } else { enforce.pinned },
                ..enforce
            };
        }
        Self { enforce, warn, audit: policy("audit", "audit-version", Level::Privileged) }
    }
}
