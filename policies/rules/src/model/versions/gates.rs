//! The feature gates that bear on a pod's fate, and their stage in each minor version.

/// How a gate stands. Before its first entry it is `Gone`: the feature does not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    AlphaOff,
    AlphaOn,
    BetaOff,
    BetaOn,
    /// Generally available or deprecated, and still settable.
    On,
    Off,
    /// On for good.
    Locked,
    Gone,
}

macro_rules! gates {
    ($($gate:ident: $($minor:literal $stage:ident),+;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Gate { $($gate),* }

        /// Each gate's name, and the minor versions at which its stage changed.
        pub(super) const GATES: &[(Gate, &str, &[(u32, Stage)])] =
            &[$((Gate::$gate, stringify!($gate), &[$(($minor, Stage::$stage)),+])),*];
    };
}

gates! {
    AppArmor: 30 BetaOn, 31 Locked;
    AppArmorFields: 30 BetaOn, 31 Locked;
    AtomicWriteVolumeUserFields: 37 AlphaOff;
    ChangeContainerStatusOnKubeletRestart: 35 Off;
    ClusterTrustBundleProjection: 30 AlphaOff, 33 BetaOff, 37 On;
    ContainerRestartRules: 34 AlphaOff, 35 BetaOn;
    ContainerStopSignals: 33 AlphaOff;
    CustomCPUCFSQuotaPeriod: 30 AlphaOff, 36 On;
    DRAExtendedResource: 34 AlphaOff, 36 BetaOn, 37 Locked;
    DRANodeAllocatableResources: 36 AlphaOff;
    DefaultPodSysctls: 37 AlphaOff;
    DisableCPUQuotaWithExclusiveCPUs: 33 BetaOn, 36 On, 37 Locked;
    DynamicResourceAllocation: 30 AlphaOff, 32 BetaOff, 34 On, 35 Locked;
    EmptyDirVolumeMode: 37 AlphaOff;
    EnvFiles: 34 AlphaOff, 35 BetaOn;
    EvictionRequestAPI: 37 AlphaOff;
    GRPCContainerProbeTLS: 37 AlphaOff;
    GenericWorkload: 35 AlphaOff, 37 BetaOff;
    GitRepoVolumeDriver: 33 Off, 36 Gone;
    GracefulNodeShutdown: 30 BetaOn;
    H2CContainerProbe: 37 AlphaOff;
    HostnameOverride: 34 AlphaOff, 35 BetaOn, 37 Locked;
    ImageVolume: 31 AlphaOff, 33 BetaOff, 35 BetaOn, 36 Locked;
    ImageVolumeWithDigest: 36 AlphaOff;
    InPlacePodLevelResourcesVerticalScaling: 35 AlphaOff, 36 BetaOn;
    InPlacePodVerticalScaling: 30 AlphaOff, 33 BetaOn, 35 Locked;
    InPlacePodVerticalScalingAllocatedStatus: 32 AlphaOff, 33 Off, 36 Gone;
    JobManagedBy: 30 AlphaOff, 32 BetaOn, 35 Locked;
    JobSuccessPolicy: 30 AlphaOff, 31 BetaOn, 33 Locked;
    KubeletCgroupDriverFromCRI: 30 AlphaOff, 31 BetaOn, 34 Locked;
    KubeletCrashLoopBackOffMax: 32 AlphaOff, 35 BetaOn;
    MatchLabelKeysInPodAffinity: 30 AlphaOff, 31 BetaOn, 33 Locked;
    MaxUnavailableStatefulSet: 30 AlphaOff, 35 BetaOff, 37 BetaOn;
    MemoryQoS: 30 AlphaOff, 37 BetaOn;
    MutableCSINodeAllocatableCount: 33 AlphaOff, 34 BetaOff, 35 BetaOn, 36 Locked;
    NodeDeclaredFeatures: 35 AlphaOff, 36 BetaOn, 37 Locked;
    NodeSwap: 30 BetaOn, 34 Locked;
    PodCertificateRequest: 34 AlphaOff, 35 BetaOff, 37 On;
    PodDisruptionConditions: 30 BetaOn, 31 Locked;
    PodHostIPs: 30 Locked;
    PodLevelResourceManagers: 36 AlphaOff, 37 BetaOff;
    PodLevelResources: 32 AlphaOff, 34 BetaOn;
    PodLevelResourcesFixDefaulting: 37 BetaOn;
    PodLevelResourcesFixKubeletQOSClass: 37 BetaOn;
    PodLifecycleSleepAction: 30 BetaOn, 34 Locked;
    PodLifecycleSleepActionAllowZero: 32 AlphaOff, 33 BetaOn, 34 Locked;
    PodObservedGenerationTracking: 33 AlphaOff, 34 BetaOn, 35 Locked;
    PodReadyToStartContainersCondition: 30 BetaOn, 37 Locked;
    PreventStaticPodAPIReferences: 34 BetaOn, 37 Locked;
    ProcMountType: 30 AlphaOff, 31 BetaOff, 33 BetaOn, 36 Locked;
    RecursiveReadOnlyMounts: 30 AlphaOff, 31 BetaOn, 33 Locked;
    ReduceDefaultCrashLoopBackOffDecay: 33 AlphaOff;
    RelaxedDNSSearchValidation: 32 AlphaOff, 33 BetaOn, 34 Locked;
    RelaxedEnvironmentVariableValidation: 30 AlphaOff, 32 BetaOn, 34 Locked;
    ResourceHealthStatus: 31 AlphaOff, 36 BetaOn;
    RestartAllContainersOnContainerExits: 35 AlphaOff, 36 BetaOn;
    SELinuxChangePolicy: 32 AlphaOff, 33 BetaOn, 36 Locked;
    SELinuxMount: 30 AlphaOff, 33 BetaOff, 37 On;
    SidecarContainers: 30 BetaOn, 33 Locked;
    StrictIPCIDRValidation: 33 AlphaOff, 36 BetaOn;
    SupplementalGroupsPolicy: 31 AlphaOff, 33 BetaOn, 35 Locked;
    TaintTolerationComparisonOperators: 35 AlphaOff;
    UserNamespacesHostNetworkSupport: 35 AlphaOff;
    UserNamespacesPodSecurityStandards: 30 AlphaOff, 35 Gone;
    UserNamespacesSupport: 30 BetaOff, 33 BetaOn, 36 Locked;
    VolumeAttributesClass: 30 AlphaOff, 31 BetaOff, 34 On, 36 Locked;
    VolumeBindMountOptions: 37 AlphaOff;
    WindowsCPUAndMemoryAffinity: 32 AlphaOff;
    WindowsGracefulNodeShutdown: 32 AlphaOff, 34 BetaOn;
    WindowsHostNetwork: 30 AlphaOn, 33 Off;
}

impl Gate {
    pub(crate) fn name(self) -> &'static str {
        GATES.get(self as usize).map_or("", |(_, name, _)| name)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        GATES.iter().find(|(_, known, _)| *known == name).map(|(gate, ..)| *gate)
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        GATES.iter().map(|(_, name, _)| *name)
    }

    pub(super) fn stage(self, minor: u32) -> Stage {
        let stages = GATES.get(self as usize).map_or(&[][..], |(.., stages)| stages);
        stages.iter().rfind(|(since, _)| *since <= minor).map_or(Stage::Gone, |(_, stage)| *stage)
    }
}
