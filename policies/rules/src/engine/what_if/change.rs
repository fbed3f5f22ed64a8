//! The change that `what-if` tries.

use podfate_api::Change;

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::base::{InputError, json, near_miss};
use crate::cluster::nodes::classes;
use crate::cluster::{Cluster, Pool};
use crate::model::versions::{GateSettings, GateStatus, KubeComponent, Version, gate_names};

const POD_SECURITY_LEVELS: [&str; 3] = ["privileged", "baseline", "restricted"];

/// A [`Change`] with its versions read.
#[derive(Clone, Debug)]
pub(in crate::engine) struct ClusterChange {
    pub host_users: Option<bool>,
    kubelet_version: Option<Version>,
    control_plane_version: Option<Version>,
    feature_gates: GateSettings,
    pub restart: bool,
    /// The pools or groups whose kubelets change. Empty for all.
    pools: Vec<String>,
    pod_security: Option<String>,
}

impl ClusterChange {
    pub fn new(change: Change) -> Result<Self, InputError> {
        let Change { host_users, feature_gates, restart, pools, pod_security, .. } = change;
        let kubelet_version = json::read_word(change.kubelet_version, path!(whatIf.kubeletVersion))?;
        let control_plane_version = json::read_word(change.control_plane_version, path!(whatIf.controlPlaneVersion))?;
        Ok(Self { host_users, kubelet_version, control_plane_version, feature_gates, restart, pools, pod_security })
    }

    pub fn restarts_kubelets_of(&self, pool: &Pool) -> bool {
        let is_chosen = self.pools.is_empty() || self.pools.iter().any(|name| pool.is_called(name));
        is_chosen && (self.restart || self.kubelet_version.is_some() || !self.feature_gates.is_empty())
    }

    /// Whether the change meets only new pods.
    pub fn needs_new_pods(&self) -> bool {
        self.host_users.is_some() || self.pod_security.is_some()
    }

    /// The cluster after the change. Unless its version is given, the API server is upgraded first. It gets the gates too.
    pub fn apply(&self, cluster: &Cluster) -> Result<Cluster, InputError> {
        let mut cluster = cluster.clone();
        let at_least_the_kubelets = self.kubelet_version.unwrap_or(cluster.api.version).max(cluster.api.version);
        let mut settings = cluster.api.settings.clone();
        settings.extend(self.feature_gates.clone());
        cluster.api = KubeComponent::new(self.control_plane_version.unwrap_or(at_least_the_kubelets), settings);
        cluster.enforced_everywhere.clone_from(&self.pod_security);
        for Pool { machine, .. } in cluster.pools.iter_mut().filter(|pool| self.restarts_kubelets_of(pool)) {
            machine.replace_kubelet(self.kubelet_version.unwrap_or(machine.kubelet.version), &self.feature_gates);
        }
        classes::number(&mut cluster.pools);
        self.check(&cluster).map_err(|error| error.within("options"))?;
        Ok(cluster)
    }

    /// A change that cannot take effect would make every workload look ready.
    fn check(&self, changed: &Cluster) -> Result<(), InputError> {
        if let Some(name) = self.pools.iter().find(|name| !changed.pools.iter().any(|pool| pool.is_called(name))) {
            let names = changed.pools.iter().flat_map(|pool| [pool.name.as_str(), &pool.group]);
            let message = format!("the cluster has no pool {}{}", quote(name), suggestion(name, names));
            return Err(InputError::new(path!(whatIf.pools), message));
        }
        if self.pod_security.as_deref().is_some_and(|level| !POD_SECURITY_LEVELS.contains(&level)) {
            return Err(InputError::new(path!(whatIf.podSecurity), "expected privileged, baseline or restricted"));
        }
        for (name, on) in &self.feature_gates {
            self.check_gate(name, *on, changed)
                .map_err(|message| InputError::new(path!(whatIf.featureGates), message))?;
        }
        Ok(())
    }

    fn check_gate(&self, name: &str, on: bool, changed: &Cluster) -> Result<(), String> {
        if changed.api.status(name) == GateStatus::Foreign {
            return Err(format!("there is no feature gate {}{}", quote(name), suggestion(name, gate_names())));
        }
        let mut chosen = changed.pools.iter().filter(|pool| self.restarts_kubelets_of(pool));
        if !chosen.any(|pool| pool.machine.kubelet.is_on(name).is_none_or(|is_on| is_on == on)) {
            return Err(format!("{name} cannot be set to {on} on any pool's kubelet version"));
        }
        Ok(())
    }
}

fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    near_miss::nearest(name, known).map(|meant| format!("; did you mean {meant}?")).unwrap_or_default()
}
