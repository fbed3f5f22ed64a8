//! The change that `what-if` tries.

use serde::Deserialize;

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::base::{InputError, near_miss};
use crate::cluster::Cluster;
use crate::model::versions::{Gate, GateSettings, Release, Version};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(in crate::engine) struct Change {
    pub host_users: Option<bool>,
    kubelet_version: Option<Version>,
    feature_gates: GateSettings,
    restart: bool,
}

impl Change {
    pub fn restarts_kubelets(&self) -> bool {
        self.restart || self.kubelet_version.is_some() || !self.feature_gates.is_empty()
    }

    /// The cluster after the change. The API server is upgraded first, and gets the same gates.
    pub fn apply(&self, cluster: &Cluster) -> Result<Cluster, InputError> {
        let mut cluster = cluster.clone();
        let api_version = self.kubelet_version.unwrap_or(cluster.api.version).max(cluster.api.version);
        cluster.api = self.with_gates(&cluster.api, api_version);
        for machine in cluster.pools.iter_mut().map(|pool| &mut pool.machine) {
            let kubelet = self.with_gates(&machine.kubelet, self.kubelet_version.unwrap_or(machine.kubelet.version));
            if kubelet != machine.kubelet {
                machine.object.status.declared_features = None;
            }
            machine.kubelet = kubelet;
        }
        for (name, on) in &self.feature_gates {
            check_gate(name, *on, &cluster)
                .map_err(|message| InputError::new(path!(whatIf.featureGates), message).within("options"))?;
        }
        Ok(cluster)
    }

    fn with_gates(&self, release: &Release, version: Version) -> Release {
        let settings = release.settings.iter().chain(&self.feature_gates).map(|(name, on)| (name.clone(), *on));
        Release::new(version, settings.collect())
    }
}

/// A gate that cannot take effect would make every workload look ready.
fn check_gate(name: &str, on: bool, cluster: &Cluster) -> Result<(), String> {
    if name == "AllAlpha" || name == "AllBeta" {
        return Ok(());
    }
    let Some(gate) = Gate::named(name) else {
        let hint = near_miss::nearest(name, Gate::names()).map(|meant| format!("; did you mean {meant}?"));
        return Err(format!("no rule reads a feature gate {}{}", quote(name), hint.unwrap_or_default()));
    };
    if cluster.pools.iter().all(|pool| pool.machine.kubelet.enables(gate) != on) {
        return Err(format!("{name} cannot be set to {on} on any pool's kubelet version"));
    }
    Ok(())
}
