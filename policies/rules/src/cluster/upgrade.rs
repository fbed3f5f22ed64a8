//! What a node's description becomes when its kubelet is replaced.

use super::Machine;
use super::kinds::KubeletConfig;
use crate::model::versions::{Change, GateSettings, Release, Version};

/// The default of `memoryThrottlingFactor`, in the versions that have one.
pub(crate) const DEFAULT_THROTTLING_FACTOR: f64 = 0.9;

impl KubeletConfig {
    /// Whether it is a kubelet's own report, which shows a default as if someone had chosen it. Nobody writes all these.
    pub fn has_defaults_filled_in(&self) -> bool {
        self.cgroups_per_qos.is_some()
            && self.cpu_cfs_quota_period.is_some()
            && !self.topology_manager_policy.is_empty()
    }

    /// Leaves the settings whose default differs between versions to the next kubelet.
    fn forget_defaults_of(&mut self, kubelet: &Release) {
        if !kubelet.has(Change::CgroupV1FailsByDefault) {
            self.fail_cgroup_v1.take_if(|fails| !*fails);
        }
        if !kubelet.has(Change::NoDefaultMemoryThrottling) {
            self.memory_throttling_factor.take_if(|factor| factor.total_cmp(&DEFAULT_THROTTLING_FACTOR).is_eq());
        }
    }
}

impl Machine {
    pub fn replace_kubelet(&mut self, version: Version, gates: &GateSettings) {
        let mut settings = self.kubelet.settings.clone();
        if version.minor != self.kubelet.version.minor {
            if self.config.has_defaults_filled_in() {
                self.config.forget_defaults_of(&self.kubelet);
            }
            // The effective gates of a version that is not in the table may only be its defaults.
            if !self.kubelet.version.is_known() {
                settings.clone_from(&self.config.feature_gates);
            }
        }
        settings.extend(gates.clone());
        let kubelet = Release::new(version, settings);
        if kubelet != self.kubelet {
            self.object.status.declared_features = None;
        }
        self.kubelet = kubelet;
    }
}
