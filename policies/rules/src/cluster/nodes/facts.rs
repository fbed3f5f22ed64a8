//! The facts that are too often decisive to assume. Their ids are public: reports group by them.

use crate::model::Fact;

pub(crate) const ALLOWED_UNSAFE_SYSCTLS: Fact = Fact {
    id: "allowed-unsafe-sysctls",
    how_to_supply: "Give the KubeletConfiguration with --cluster. `podfate snapshot` and the agent both read it.",
};

pub(crate) const APPARMOR: Fact = Fact {
    id: "apparmor",
    how_to_supply: "Set appArmor to true or false in the node's NodeFacts or the pool's facts, or run the agent.",
};

pub(crate) const RUNTIME_FEATURES: Fact = Fact {
    id: "runtime-features",
    how_to_supply: "Give the pod's RuntimeClass, and a Node with status.runtimeHandlers and status.features or \
                    runtime.handlers and runtime.features in its facts. The agent publishes both.",
};

pub(crate) const IMAGE_USER: Fact = Fact {
    id: "image-user",
    how_to_supply: "Pass --resolve-images, give the output of `podfate images` with --cluster, or set a non-zero \
                    runAsUser.",
};

pub(crate) const IMAGE_FILES: Fact = Fact {
    id: "image-files",
    how_to_supply: "Pass --resolve-images=files, or give the output of `podfate images --files` with --cluster.",
};

pub(crate) const RESOURCE_MANAGERS: Fact = Fact {
    id: "resource-manager-state",
    how_to_supply: "Only the node knows its topology and assignments. Try the pod there, or waive this rule.",
};

pub(crate) const MAX_USER_NAMESPACES: Fact = Fact {
    id: "max-user-namespaces",
    how_to_supply: "Set maxUserNamespaces in the node's facts to the sysctl user.max_user_namespaces, or run the agent.",
};

pub(crate) const IDMAP_FILESYSTEMS: Fact = Fact {
    id: "idmap-filesystems",
    how_to_supply: "List the file systems with ID-mapped mounts under idmapFilesystems in the node's facts.",
};

pub(crate) const VOLUME_FILESYSTEM: Fact = Fact {
    id: "volume-filesystem",
    how_to_supply: "Give the claim and its PersistentVolume, with an fsType, with --cluster.",
};

pub(crate) const LATER_OBJECTS: Fact = Fact {
    id: "later-objects",
    how_to_supply: "Correct the name, or give the object or what makes it. If nothing will make it, pass --complete.",
};

pub(crate) const KUBELET_GATES: Fact = Fact {
    id: "kubelet-gates",
    how_to_supply: "Remove them from the kubelet's featureGates, or waive this rule if that kubelet has them.",
};

pub(crate) const NEWER_VERSION: Fact = Fact { id: "newer-version", how_to_supply: "Upgrade podfate." };

pub(crate) const CONTROL_PLANE_VERSION: Fact = Fact {
    id: "control-plane-version",
    how_to_supply: "Give a ControlPlane with its version with --cluster. `podfate snapshot` writes one.",
};

pub(crate) const OPTIONAL_APIS: Fact = Fact {
    id: "optional-apis",
    how_to_supply: "Use a stable version, or waive this rule if `kubectl api-versions` lists this one.",
};

pub(crate) const AUTOSCALED_POOLS: Fact = Fact {
    id: "autoscaled-pools",
    how_to_supply: "Describe each empty group as a NodePool of its name, with count: 0, in a cluster file. If no pool \
                    will be added, pass --complete.",
};

pub(crate) const POOL_LABELS: Fact =
    Fact { id: "pool-labels", how_to_supply: "Give the label in the NodePool's spec.node.metadata.labels." };

pub(crate) const KARPENTER_PROVIDER: Fact = Fact {
    id: "karpenter-provider",
    how_to_supply: "Correct the name, or waive this rule if Karpenter's provider or a NodeOverlay knows it.",
};

pub(crate) const LATER_TOLERATIONS: Fact = Fact {
    id: "later-tolerations",
    how_to_supply: "Tolerate the taint, unless the pod's queue, gate or RuntimeClass adds that. Give the RuntimeClass \
                    with --cluster.",
};

pub(crate) const SCHEDULERS: Fact = Fact {
    id: "schedulers",
    how_to_supply: "Correct the name, give a pod that this scheduler has placed with --cluster, or waive this rule.",
};

pub(crate) const GATE_OWNERS: Fact =
    Fact { id: "gate-owners", how_to_supply: "Remove the gate, or waive this rule if a controller removes it." };

pub(crate) const IMAGE_PLATFORMS: Fact = Fact {
    id: "image-platforms",
    how_to_supply: "Add a kubernetes.io/os nodeSelector, taint the Windows nodes, or pass --resolve-images.",
};

pub(crate) const KUBELET_FILE: Fact = Fact {
    id: "kubelet-file",
    how_to_supply: "Move the host to cgroup v2. If the kubelet's file sets failCgroupV1: false, give that file with \
                    --cluster, or run the agent.",
};

pub(crate) const RESOLV_CONF: Fact = Fact {
    id: "resolv-conf",
    how_to_supply: "Give the Windows kubelet's own resolvConf, which a flag may set, or the file's text as resolvConf \
                    in the node's facts.",
};
