//! How fast a controller replaces its pods.

use super::controller::Controller;
use super::workload::{Share, WorkloadObject};
use crate::base::prelude::*;

/// How far a rolling update may stray from the number of replicas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pace {
    /// How many more pods there may be.
    pub surge: u32,
    /// How many fewer may be ready.
    pub unavailable: u32,
}

impl Pace {
    /// The pace of a workload with this many pods. `None` if no old pod waits for a new one, or nothing rolls by itself.
    pub fn of(workload: &WorkloadObject, pods: u32) -> Option<Self> {
        let spec = &workload.spec;
        let (strategy, surge, unavailable) = match workload.controller() {
            _ if !workload.is_validated() || spec.paused || pods == 0 => return None,
            Controller::Deployment => (&spec.strategy, Share::Percent(25), Share::Percent(25)),
            Controller::DaemonSet => (&spec.update_strategy, Share::Count(0), Share::Count(1)),
            Controller::StatefulSet => (&spec.update_strategy, Share::Count(0), Share::Count(1)),
            _ => return None,
        };
        let update = strategy.rolling_update.clone().unwrap_or_default();
        if !matches!(strategy.r#type.as_str(), "" | "RollingUpdate") || update.partition > 0 {
            return None;
        }
        let surge = update.max_surge.as_ref().and_then(Share::read).unwrap_or(surge).rounded_up(pods);
        let unavailable = update.max_unavailable.as_ref().and_then(Share::read).unwrap_or(unavailable);
        let unavailable = match workload.controller() {
            Controller::DaemonSet => unavailable.rounded_up(pods),
            _ => unavailable.rounded_down(pods),
        };
        let count = |number: i64| u32::try_from(number.clamp(0, pods.into())).unwrap_or_default();
        Some(Self { surge: count(surge), unavailable: count(unavailable).max((surge == 0).into()) })
    }

    /// Whether no old pod may go before a new one is ready.
    pub fn needs_an_extra_pod(self) -> bool {
        self.unavailable == 0
    }

    /// Whether a further new pod may be made.
    pub fn may_add(self, replicas: u32, old: u32, new: u32) -> bool {
        new < replicas && old.saturating_add(new) < replicas.saturating_add(self.surge)
    }

    /// Whether an old pod may go, with `new` ones ready.
    pub fn may_remove(self, replicas: u32, old: u32, new: u32) -> bool {
        old > 0 && old.saturating_add(new).saturating_add(self.unavailable) > replicas
    }
}

/// How to let an old pod go first.
pub(crate) fn way_to_make_room(workload: &WorkloadObject) -> String {
    match workload.controller() {
        Controller::DaemonSet => "Set maxSurge: 0 and maxUnavailable: 1, so that each old pod goes first.".into(),
        _ if workload.replicas() == 1 => "Set strategy.type: Recreate, and accept a short outage.".into(),
        _ => "Set strategy.rollingUpdate.maxUnavailable: 1, so that an old pod goes first.".into(),
    }
}
