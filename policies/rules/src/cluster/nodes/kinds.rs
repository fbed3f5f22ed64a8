//! The objects that describe nodes, cut down to the fields that rules read.
//!
//! Users store these, so a field is never renamed or removed. Writing one back leaves out
//! everything else, which is what makes snapshots small and heartbeats invisible.

use serde::{Deserialize, Serialize};

use crate::base::prelude::*;
use crate::base::quantity::ResourceList;
use crate::model::versions::{GateSettings, Version};

pub(crate) const API_VERSION: &str = "podfate.dev/v1alpha1";

/// Declares a struct whose fields are all optional, in camel case.
macro_rules! kind {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
        $(#[$doc])*
        #[serde(default, rename_all = "camelCase")]
        pub(crate) struct $name { $($(#[$attribute])* #[serde(skip_serializing_if = "is_default")] pub $field: $type,)* }
    )*};
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Os {
    #[default]
    Linux,
    Windows,
}

impl Os {
    pub fn name(self) -> &'static str {
        if self == Self::Linux { "linux" } else { "windows" }
    }

    pub fn named(name: &str) -> Option<Self> {
        [Self::Linux, Self::Windows].into_iter().find(|os| os.name() == name)
    }
}

kind! {
    struct NodeObject {
        metadata: Metadata,
        spec: NodeSpec,
        status: NodeStatus,
    }

    struct Metadata {
        name: String,
        labels: Labels,
    }

    struct NodeSpec {
        taints: Vec<Taint>,
    }

    struct Taint {
        key: String,
        value: String,
        effect: String,
    }

    struct NodeStatus {
        capacity: ResourceList,
        allocatable: ResourceList,
        conditions: Vec<Condition>,
        addresses: Vec<v1::NodeAddress>,
        node_info: NodeInfo,
        runtime_handlers: Option<Vec<Handler>>,
        features: Option<RuntimeFeatures>,
        declared_features: Option<Vec<String>>,
    }

    struct Condition {
        r#type: String,
        status: String,
        message: String,
    }

    struct NodeInfo {
        operating_system: String,
        architecture: String,
        kubelet_version: String,
        kernel_version: String,
        container_runtime_version: String,
    }

    struct Handler {
        name: String,
        features: HandlerFeatures,
    }

    struct HandlerFeatures {
        user_namespaces: Option<bool>,
        recursive_read_only_mounts: Option<bool>,
    }

    struct RuntimeFeatures {
        supplemental_groups_policy: Option<bool>,
        user_namespaces_host_network: Option<bool>,
        mount_options: Option<bool>,
    }

    /// A KubeletConfiguration.
    struct KubeletConfig {
        feature_gates: GateSettings,
        allowed_unsafe_sysctls: Vec<String>,
        default_pod_sysctls: Labels,
        max_pods: Option<u32>,
        kube_reserved: ResourceList,
        system_reserved: ResourceList,
        #[serde(rename = "clusterDNS")]
        cluster_dns: Vec<String>,
        cluster_domain: String,
        resolv_conf: Option<String>,
        pod_logs_dir: Option<String>,
        seccomp_default: bool,
        cgroup_driver: Option<String>,
        cgroup_root: String,
        #[serde(rename = "cgroupsPerQOS")]
        cgroups_per_qos: Option<bool>,
        fail_cgroup_v1: Option<bool>,
        #[serde(rename = "cpuCFSQuota")]
        cpu_cfs_quota: Option<bool>,
        #[serde(rename = "cpuCFSQuotaPeriod")]
        cpu_cfs_quota_period: Option<String>,
        #[serde(rename = "singleProcessOOMKill")]
        single_process_oom_kill: Option<bool>,
        memory_swap: MemorySwap,
        memory_throttling_factor: Option<f64>,
        memory_reservation_policy: String,
        cpu_manager_policy: String,
        memory_manager_policy: String,
        topology_manager_policy: String,
        user_namespaces: UserNamespaces,
        local_storage_capacity_isolation: Option<bool>,
        crash_loop_back_off: CrashLoopBackOff,
    }

    struct CrashLoopBackOff {
        max_container_restart_period: Option<String>,
    }

    struct MemorySwap {
        swap_behavior: String,
    }

    struct UserNamespaces {
        ids_per_pod: Option<u64>,
    }

    /// NodeFacts.spec: what a Node does not say.
    struct Facts {
        os: Option<Os>,
        arch: String,
        kernel_version: String,
        cgroup_version: Option<u8>,
        /// The cgroup driver that the runtime reports, which overrides the kubelet's setting.
        cgroup_driver: Option<String>,
        swap_controller: Option<bool>,
        swap_bytes: u64,
        app_armor: Option<bool>,
        se_linux: Option<bool>,
        root_dir: Option<String>,
        #[serde(rename = "nodeIPs")]
        node_ips: Vec<String>,
        #[serde(rename = "sandboxIPs")]
        sandbox_ips: Option<Vec<String>>,
        resolv_conf: Option<String>,
        hosts_file: Option<String>,
        host_directories: Vec<String>,
        /// Files, sockets and devices.
        host_files: Vec<String>,
        images: BTreeMap<String, Image>,
        runtime: Option<Runtime>,
        #[serde(rename = "subIDs")]
        sub_ids: Option<IdRange>,
        /// Why `getsubids` gives the `kubelet` user no usable range, if that user exists.
        #[serde(rename = "subIDsError")]
        sub_ids_error: Option<SubIdsError>,
        used_user_namespaces: Vec<UsedIds>,
        max_user_namespaces: Option<u64>,
        idmap_filesystems: Option<Vec<String>>,
        kubelet: Option<KubeletConfig>,
        /// The settings that the kubelet's files and flags give. Its own report cannot tell those from defaults.
        kubelet_file_keys: Option<Vec<String>>,
        /// The kubelet's effective gates.
        feature_gates: GateSettings,
        api_server_feature_gates: GateSettings,
    }

    /// An image with neither `uid` nor `username` names no user.
    #[derive(Eq, PartialOrd, Ord)]
    struct Image {
        id: String,
        uid: Option<i64>,
        username: String,
    }

    struct Runtime {
        name: String,
        /// The runtime's handlers. Absent if nobody asked the runtime; empty if it reports none.
        handlers: Option<Vec<Handler>>,
        /// The names in its configuration, for a runtime that reports no handlers.
        configured_handlers: Vec<String>,
        features: Option<RuntimeFeatures>,
        /// The CRI API that it serves, such as `v1`.
        cri_version: Option<String>,
        /// Where it serves exec, attach and port-forward.
        streaming_host: Option<String>,
    }

    struct IdRange {
        first: u64,
        count: u64,
    }

    struct UsedIds {
        #[serde(rename = "podUID")]
        pod_uid: String,
        host_id: u64,
        length: u64,
    }

    #[serde(deny_unknown_fields)]
    struct NodePoolSpec {
        count: Option<u32>,
        max_count: Option<u32>,
        nodes: Vec<String>,
        /// The labels that differ on every node, by node.
        node_labels: BTreeMap<String, Labels>,
        node: NodeObject,
        kubelet: Option<KubeletConfig>,
        facts: Facts,
    }

    #[serde(deny_unknown_fields)]
    struct ControlPlaneSpec {
        version: Option<Version>,
        feature_gates: GateSettings,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SubIdsError {
    NoGetsubids,
    NoEntry,
    SeveralRanges,
    Mismatched,
}
