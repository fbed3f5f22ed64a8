//! What a node's description becomes when its kubelet is replaced.

use super::kinds::KubeletConfig;
use crate::base::json;
use crate::base::prelude::*;
use crate::cluster::Machine;
use crate::model::versions::{GateSettings, KubeComponent, Version, VersionChange};

/// The default of `memoryThrottlingFactor`, in the versions that have one.
pub(crate) const DEFAULT_THROTTLING_FACTOR: f64 = 0.9;

impl KubeletConfig {
    /// Whether it is a kubelet's own report, which shows a default as if someone had chosen it. Nobody writes all these.
    fn has_defaults_filled_in(&self) -> bool {
        self.cgroups_per_qos.is_some()
            && self.cpu_cfs_quota_period.is_some()
            && !self.topology_manager_policy.is_empty()
    }

    /// The settings that it gives, unless it is a kubelet's report.
    pub(in crate::cluster) fn keys_as_a_file(&self) -> Option<Vec<String>> {
        let written = (!self.has_defaults_filled_in()).then(|| json::to_value(self))?;
        Some(written.as_object()?.keys().cloned().collect())
    }
}

impl Machine {
    /// Leaves the settings whose default differs between versions to the next kubelet, unless its file gives them.
    fn forget_defaults(&mut self) {
        let (config, file) = (&mut self.config, &self.facts.kubelet_file_keys);
        let is_chosen = |setting| file.items().iter().any(|key| key == setting);
        if !self.kubelet.has(VersionChange::CgroupV1FailsByDefault) && !is_chosen("failCgroupV1") {
            self.may_allow_cgroup_v1 = config.fail_cgroup_v1.take_if(|fails| !*fails).is_some() && file.is_none();
        }
        if !self.kubelet.has(VersionChange::NoDefaultMemoryThrottling) && !is_chosen("memoryThrottlingFactor") {
            config.memory_throttling_factor.take_if(|factor| factor.total_cmp(&DEFAULT_THROTTLING_FACTOR).is_eq());
        }
    }

    pub fn replace_kubelet(&mut self, version: Version, gates: &GateSettings) {
        let mut settings = self.kubelet.settings.clone();
        if version.minor != self.kubelet.version.minor {
            if self.config.has_defaults_filled_in() {
                self.forget_defaults();
            }
            // The effective gates of a version that is not in the table may only be its defaults.
            if !self.kubelet.version.is_known() {
                settings.clone_from(&self.config.feature_gates);
            }
        }
        settings.extend(gates.clone());
        let kubelet = KubeComponent::new(version, settings);
        if kubelet != self.kubelet {
            self.object.status.declared_features = None;
        }
        self.kubelet = kubelet;
    }
}
