//! Karpenter's providers: the labels that each can choose, and the resources that its machines can have.

use crate::base::prelude::*;
use crate::model::pod::{ARCH_LABEL, OS_LABEL};

pub(super) const ZONE: &str = "topology.kubernetes.io/zone";
pub(super) const REGION: &str = "topology.kubernetes.io/region";
pub(super) const INSTANCE_TYPE: &str = "node.kubernetes.io/instance-type";
pub(super) const WINDOWS_BUILD: &str = "node.kubernetes.io/windows-build";

/// Other names of labels, which every provider takes.
const ALIASES: &[(&str, &str)] = &[
    ("beta.kubernetes.io/arch", ARCH_LABEL),
    ("beta.kubernetes.io/instance-type", INSTANCE_TYPE),
    ("beta.kubernetes.io/os", OS_LABEL),
    ("failure-domain.beta.kubernetes.io/region", REGION),
    ("failure-domain.beta.kubernetes.io/zone", ZONE),
];

#[derive(Debug)]
pub(crate) struct Provider {
    /// The group of its node class.
    pub group: &'static str,
    /// The labels that it knows without a pool naming them, each domain with its names.
    labels: &'static [(&'static str, &'static [&'static str])],
    /// How the labels start that a later release of it may add.
    growing_labels: &'static [&'static str],
    /// Its storage driver's name for the zone label.
    zone_alias: &'static str,
    /// The names of its labels for a machine's CPUs and for its memory in MiB.
    pub size_labels: Option<[&'static str; 2]>,
    /// The names of its labels whose values start with a machine's family.
    pub family_labels: &'static [&'static str],
    /// The names of its labels that only machines with a GPU have.
    pub gpu_labels: &'static [&'static str],
    /// Its extended resources, each with the families that have it, or with none if any may.
    pub resources: &'static [(&'static str, &'static [&'static str])],
}

const EC2_LABELS: &[&str] = &[
    "capacity-reservation-id",
    "capacity-reservation-interruptible",
    "capacity-reservation-type",
    "instance-accelerator-count",
    "instance-accelerator-manufacturer",
    "instance-accelerator-name",
    "instance-capability-flex",
    "instance-category",
    "instance-cpu",
    "instance-cpu-manufacturer",
    "instance-cpu-sustained-clock-speed-mhz",
    "instance-ebs-bandwidth",
    "instance-encryption-in-transit-supported",
    "instance-family",
    "instance-generation",
    "instance-gpu-count",
    "instance-gpu-manufacturer",
    "instance-gpu-memory",
    "instance-gpu-name",
    "instance-hypervisor",
    "instance-local-nvme",
    "instance-memory",
    "instance-network-bandwidth",
    "instance-size",
    "instance-tenancy",
    "nitro-sandbox",
    "placement-group-id",
    "placement-group-partition",
];

pub(super) static AWS: Provider = Provider {
    group: "karpenter.k8s.aws",
    labels: &[("karpenter.k8s.aws", EC2_LABELS), ("topology.k8s.aws", &["zone-id"])],
    growing_labels: &["karpenter.k8s.aws/"],
    zone_alias: "topology.ebs.csi.aws.com/zone",
    size_labels: Some(["instance-cpu", "instance-memory"]),
    family_labels: &["instance-category", "instance-family"],
    gpu_labels: &["instance-gpu-count", "instance-gpu-manufacturer", "instance-gpu-name"],
    resources: &[
        ("amd.com/gpu", &["g"]),
        ("aws.amazon.com/neuron", &["inf", "trn"]),
        ("aws.amazon.com/neuroncore", &["inf", "trn"]),
        ("eks.amazonaws.com/nitro-sandbox", &[]),
        ("habana.ai/gaudi", &["dl"]),
        ("nvidia.com/gpu", &["g", "p"]),
        ("vpc.amazonaws.com/PrivateIPv4Address", &[]),
        ("vpc.amazonaws.com/efa", &[]),
        ("vpc.amazonaws.com/pod-eni", &[]),
    ],
};

/// EKS Auto Mode. Its source is not public, so it is taken to have AWS's labels under its own domain.
pub(super) static AUTO_MODE: Provider = Provider {
    group: "eks.amazonaws.com",
    labels: &[("eks.amazonaws.com", EC2_LABELS), ("topology.k8s.aws", &["zone-id"])],
    growing_labels: &["eks.amazonaws.com/capacity-", "eks.amazonaws.com/instance-", "topology."],
    zone_alias: "topology.ebs.csi.eks.amazonaws.com/zone",
    ..AWS
};

pub(super) static AZURE: Provider = Provider {
    group: "karpenter.azure.com",
    labels: &[
        (
            "karpenter.azure.com",
            &[
                "placement-scope",
                "sku-cpu",
                "sku-family",
                "sku-gpu-count",
                "sku-gpu-manufacturer",
                "sku-gpu-name",
                "sku-hyperv-generation",
                "sku-memory",
                "sku-name",
                "sku-networking-accelerated",
                "sku-series",
                "sku-storage-ephemeralos-maxsize",
                "sku-storage-premium-capable",
                "sku-storage-ultra-ssd",
                "sku-version",
            ],
        ),
        (
            "kubernetes.azure.com",
            &["cluster", "fips_enabled", "mode", "os-sku", "priority", "scalesetpriority", "sku-cpu", "sku-memory"],
        ),
    ],
    growing_labels: &["karpenter.azure.com/", "kubernetes.azure.com/"],
    zone_alias: "topology.disk.csi.azure.com/zone",
    size_labels: Some(["sku-cpu", "sku-memory"]),
    family_labels: &["sku-family", "sku-series"],
    gpu_labels: &["sku-gpu-count", "sku-gpu-manufacturer", "sku-gpu-name"],
    resources: &[("amd.com/gpu", &["N"]), ("nvidia.com/gpu", &["N"])],
};

/// A provider that podfate does not know.
pub(super) static OTHER: Provider = Provider {
    group: "",
    labels: &[],
    growing_labels: &[""],
    zone_alias: ZONE,
    size_labels: None,
    family_labels: &[],
    gpu_labels: &[],
    resources: &[],
};

impl Provider {
    /// The full key of one of its own labels.
    pub fn label(&self, name: &str) -> String {
        format!("{}/{name}", self.group)
    }

    pub fn normalized<'a>(&self, key: &'a str) -> &'a str {
        let alias = ALIASES.iter().find(|(alias, _)| *alias == key).map(|(_, label)| *label);
        alias.unwrap_or(if key == self.zone_alias { ZONE } else { key })
    }

    pub fn knows_label(&self, key: &str) -> bool {
        let (domain, name) = key.split_once('/').unwrap_or_default();
        self.labels.iter().any(|(known, names)| *known == domain && names.contains(&name))
    }

    /// Whether it may know a label that podfate does not know of. Karpenter's own and the core's are all known.
    pub fn may_know_label(&self, key: &str) -> bool {
        let domain = key.split_once('/').map_or("karpenter.sh", |(domain, _)| domain);
        let is_of_the_core = domain == "karpenter.sh" || domain.ends_with("kubernetes.io");
        !is_of_the_core && !self.knows_label(key) && self.growing_labels.iter().any(|start| key.starts_with(start))
    }

    pub fn offers(&self, resource: &str) -> bool {
        matches!(resource, "cpu" | "memory" | "ephemeral-storage" | "pods")
            || self.resources.iter().any(|(name, _)| *name == resource)
    }
}

pub(super) fn exists(key: &str) -> v1::NodeSelectorRequirement {
    v1::NodeSelectorRequirement { key: key.into(), operator: "Exists".into(), values: None }
}
