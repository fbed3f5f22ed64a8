//! Every feature gate that a kubelet knows, and the minor versions at which its stage changed.
//!
//! Up to 1.36 this is what the binaries say, and `oracle gates` and a recording hold it to them. 1.37 is the source's.

use super::gate_row::{Maturity, Row};

macro_rules! gates {
    (
        read by rules { $($gate:ident: $($minor:literal $stage:ident),+;)* }
        others { $($other:ident: $($other_minor:literal $other_stage:ident),+;)* }
    ) => {
        /// The gates that bear on a pod's fate.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Gate { $($gate),* }

        /// The gates that rules read, in the order of [`Gate`].
        pub(super) const READ: &[(Gate, Row)] =
            &[$((Gate::$gate, Row { name: stringify!($gate), stages: &[$(($minor, Maturity::$stage)),+] })),*];

        pub(super) const OTHERS: &[Row] =
            &[$(Row { name: stringify!($other), stages: &[$(($other_minor, Maturity::$other_stage)),+] }),*];
    };
}

gates! {
    read by rules {
        AppArmor: 30 BetaOn, 31 Locked, 33 Merged;
        AppArmorFields: 30 BetaOn, 31 Locked, 33 Merged;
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
        GitRepoVolumeDriver: 33 Off, 36 LockedOff;
        GracefulNodeShutdown: 30 BetaOn;
        H2CContainerProbe: 37 AlphaOff;
        HostnameOverride: 34 AlphaOff, 35 BetaOn, 37 Locked;
        ImageVolume: 31 AlphaOff, 33 BetaOff, 35 BetaOn, 36 Locked;
        ImageVolumeWithDigest: 36 AlphaOff;
        InPlacePodLevelResourcesVerticalScaling: 35 AlphaOff, 36 BetaOn;
        InPlacePodVerticalScaling: 30 AlphaOff, 33 BetaOn, 35 Locked;
        InPlacePodVerticalScalingAllocatedStatus: 32 AlphaOff, 33 Off, 36 Gone;
        JobManagedBy: 30 AlphaOff, 32 BetaOn, 35 Locked;
        JobSuccessPolicy: 30 AlphaOff, 31 BetaOn, 33 Locked, 37 Merged;
        KubeletCgroupDriverFromCRI: 30 AlphaOff, 31 BetaOn, 34 Locked;
        KubeletCrashLoopBackOffMax: 32 AlphaOff, 35 BetaOn;
        MatchLabelKeysInPodAffinity: 30 AlphaOff, 31 BetaOn, 33 Locked;
        MatchLabelKeysInPodTopologySpreadSelectorMerge: 34 BetaOn;
        MaxUnavailableStatefulSet: 30 AlphaOff, 35 BetaOff, 37 BetaOn;
        MemoryQoS: 30 AlphaOff, 37 BetaOn;
        MutableCSINodeAllocatableCount: 33 AlphaOff, 34 BetaOff, 35 BetaOn, 36 Locked;
        MutablePodResourcesForSuspendedJobs: 35 AlphaOff, 36 BetaOn;
        NodeDeclaredFeatures: 35 AlphaOff, 36 BetaOn, 37 Locked;
        NodeSwap: 30 BetaOn, 34 Locked;
        PodCertificateRequest: 34 AlphaOff, 35 BetaOff, 37 On;
        PodDisruptionConditions: 30 BetaOn, 31 Locked, 34 Merged;
        PodHostIPs: 30 Locked, 32 Merged;
        PodLevelResourceManagers: 36 AlphaOff, 37 BetaOff;
        PodLevelResources: 32 AlphaOff, 34 BetaOn;
        PodLevelResourcesFixDefaulting: 37 BetaOn;
        PodLevelResourcesFixKubeletQOSClass: 37 BetaOn;
        PodLifecycleSleepAction: 30 BetaOn, 34 Locked, 37 Merged;
        PodLifecycleSleepActionAllowZero: 32 AlphaOff, 33 BetaOn, 34 Locked, 37 Merged;
        PodObservedGenerationTracking: 33 AlphaOff, 34 BetaOn, 35 Locked;
        PodReadyToStartContainersCondition: 30 BetaOn, 37 Locked;
        PreventStaticPodAPIReferences: 34 BetaOn, 37 Merged;
        ProcMountType: 30 AlphaOff, 31 BetaOff, 33 BetaOn, 36 Locked;
        RecoverVolumeExpansionFailure: 30 AlphaOff, 32 BetaOn, 34 Locked;
        RecursiveReadOnlyMounts: 30 AlphaOff, 31 BetaOn, 33 Locked;
        ReduceDefaultCrashLoopBackOffDecay: 33 AlphaOff;
        RelaxedDNSSearchValidation: 32 AlphaOff, 33 BetaOn, 34 Locked, 37 Merged;
        RelaxedEnvironmentVariableValidation: 30 AlphaOff, 32 BetaOn, 34 Locked;
        ResourceHealthStatus: 31 AlphaOff, 36 BetaOn;
        RestartAllContainersOnContainerExits: 35 AlphaOff, 36 BetaOn;
        SELinuxChangePolicy: 32 AlphaOff, 33 BetaOn, 36 Locked;
        SELinuxMount: 30 AlphaOff, 33 BetaOff, 37 On;
        SidecarContainers: 30 BetaOn, 33 Locked, 37 Merged;
        StatefulSetRecreateStrategy: 37 AlphaOff;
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
    others {
        APIListChunking: 30 Locked, 33 Merged;
        APIPriorityAndFairness: 30 Locked, 31 Merged;
        APIResponseCompression: 30 BetaOn;
        APIServerIdentity: 30 BetaOn;
        APIServerTracing: 30 BetaOn, 34 Locked, 37 Merged;
        APIServerWebhookAuthenticationToken: 37 AlphaOff;
        APIServingWithRoutine: 30 BetaOn, 31 AlphaOff;
        AdmissionWebhookMatchConditions: 30 Locked, 33 Merged;
        AggregatedDiscoveryEndpoint: 30 Locked, 33 Merged;
        AggregatedDiscoveryRemoveBetaType: 33 On, 35 Locked;
        AllowDNSOnlyNodeCSR: 31 Off;
        AllowInsecureKubeletCertificateSigningRequests: 31 Off;
        AllowOverwriteTerminationGracePeriodSeconds: 32 Off, 35 LockedOff;
        AllowParsingUserUIDFromCertAuth: 33 BetaOn;
        AllowServiceExternalIPs: 36 On;
        AllowServiceLBStatusOnNonLB: 30 Off, 32 LockedOff, 35 Gone;
        AllowUnsafeMalformedObjectDeletion: 32 AlphaOff, 37 BetaOn;
        AnonymousAuthConfigurableEndpoints: 31 AlphaOff, 32 BetaOn, 34 Locked, 37 Merged;
        AnyVolumeDataSource: 30 BetaOn, 33 Locked, 37 Merged;
        AtomicFIFO: 36 BetaOn;
        AuthorizeNodeWithSelectors: 31 AlphaOff, 32 BetaOn, 34 Locked, 37 Merged;
        AuthorizePodWebsocketUpgradeCreatePermission: 35 BetaOn;
        AuthorizeWithSelectors: 31 AlphaOff, 32 BetaOn, 34 Locked, 37 Merged;
        BtreeWatchCache: 32 BetaOn, 33 Locked, 37 Merged;
        CBORServingAndStorage: 32 AlphaOff;
        CPUManager: 30 Locked, 33 Merged;
        CPUManagerPolicyAlphaOptions: 30 AlphaOff;
        CPUManagerPolicyBetaOptions: 30 BetaOn;
        CPUManagerPolicyOptions: 30 BetaOn, 33 Locked;
        CRDObservedGenerationTracking: 35 BetaOff, 36 BetaOn;
        CRDValidationRatcheting: 30 BetaOn, 33 Locked;
        CRIListStreaming: 36 AlphaOff;
        CSIMigrationPortworx: 30 BetaOff, 31 BetaOn, 33 Locked, 36 Merged;
        CSIMigrationRBD: 30 Off, 31 Gone;
        CSINodeExpandSecret: 30 Locked, 31 Merged;
        CSIServiceAccountTokenSecrets: 35 BetaOn, 36 Locked;
        CSIVolumeHealth: 30 AlphaOff;
        ClearingNominatedNodeNameAfterBinding: 34 AlphaOff, 35 BetaOn;
        ClientsAllowCARotation: 36 BetaOn;
        ClientsAllowCBOR: 32 AlphaOff;
        ClientsAllowTLSCacheGC: 36 BetaOn;
        ClientsPreferCBOR: 32 AlphaOff;
        CloudControllerManagerWatchBasedRoutesReconciliation: 35 AlphaOff;
        CloudControllerManagerWebhook: 30 AlphaOff;
        CloudDualStackNodeIPs: 30 Locked, 32 Merged;
        ClusterTrustBundle: 30 AlphaOff, 33 BetaOff, 37 On;
        ComponentFlagz: 32 AlphaOff, 36 BetaOn;
        ComponentSLIs: 30 BetaOn, 32 Locked, 35 Merged;
        ComponentStatusz: 32 AlphaOff, 36 BetaOn;
        CompositePodGroup: 37 AlphaOff;
        ConcurrentWatchObjectDecode: 31 BetaOff, 37 BetaOn;
        ConsistentHTTPGetHandlers: 30 Locked, 31 Merged;
        ConsistentListFromCache: 30 AlphaOff, 31 BetaOn, 34 Locked, 37 Merged;
        ConsistentListFromCacheSkipTimeoutFallback: 37 AlphaOff;
        ConstrainedImpersonation: 35 AlphaOff, 36 BetaOn;
        ContainerCheckpoint: 30 BetaOn;
        ContextualLogging: 30 BetaOn;
        ControllerManagerReleaseLeaderElectionLockOnExit: 36 AlphaOff;
        CoordinatedLeaderElection: 31 AlphaOff, 33 BetaOff;
        CronJobsScheduledAnnotation: 30 BetaOn, 32 Locked, 35 Merged;
        CrossNamespaceVolumeDataSource: 30 AlphaOff;
        CustomResourceFieldSelectors: 30 AlphaOff, 31 BetaOn, 32 Locked;
        CustomResourceValidationExpressions: 30 Locked, 31 Merged;
        DRAAdminAccess: 32 AlphaOff, 34 BetaOn, 36 Locked;
        DRAConsumableCapacity: 34 AlphaOff, 36 BetaOn;
        DRAControlPlaneController: 31 AlphaOff, 32 Gone;
        DRADerivedAttributes: 37 AlphaOff;
        DRADeviceBindingConditions: 34 AlphaOff, 36 BetaOn;
        DRADeviceCompatibilityGroups: 37 AlphaOff;
        DRADeviceTaintRules: 35 AlphaOff, 36 BetaOff, 37 On;
        DRADeviceTaints: 33 AlphaOff, 36 BetaOn, 37 On;
        DRAFractionalCapacityRange: 37 BetaOff;
        DRAListTypeAttributes: 36 AlphaOff;
        DRAOptionalNodeOperations: 37 AlphaOff;
        DRAPartitionableDevices: 33 AlphaOff, 36 BetaOn;
        DRAPartitionableDevicesType: 37 AlphaOff;
        DRAPrioritizedList: 33 AlphaOff, 34 BetaOn, 36 On, 37 Locked;
        DRAResourceClaimDeviceStatus: 32 AlphaOff, 33 BetaOn, 37 Locked;
        DRAResourceClaimGranularStatusAuthorization: 36 BetaOn;
        DRAResourcePoolStatus: 36 AlphaOff;
        DRASchedulerFilterTimeout: 34 BetaOn;
        DRAWorkloadResourceClaims: 36 AlphaOff, 37 BetaOff;
        DeclarativeValidation: 33 BetaOn, 36 Locked;
        DeclarativeValidationBeta: 36 BetaOn;
        DeclarativeValidationTakeover: 33 BetaOff, 36 Off, 37 LockedOff;
        DefaultHostNetworkHostPortsInPodTemplates: 30 Off, 31 Gone;
        DeploymentReplicaSetTerminatingReplicas: 33 AlphaOff, 35 BetaOn;
        DetectCacheInconsistency: 34 BetaOn;
        DevicePluginCDIDevices: 30 BetaOn, 31 Locked, 34 Merged;
        DisableAllocatorDualWrite: 31 AlphaOff, 33 BetaOff, 34 On, 35 Locked;
        DisableCloudProviders: 30 BetaOn, 31 Locked, 33 Merged;
        DisableKubeletCloudCredentialProviders: 30 BetaOn, 31 Locked, 33 Merged;
        DisableNodeKubeProxyVersion: 30 AlphaOff, 31 Off, 33 On, 36 Locked;
        EfficientWatchResumption: 30 Locked, 33 Merged;
        ElasticIndexedJob: 30 BetaOn, 31 Locked, 34 Merged;
        EtcdRangeStream: 37 BetaOn;
        EventedPLEG: 30 AlphaOff;
        ExcludeAdmissionWebhookVirtualResources: 37 BetaOn;
        ExecProbeTimeout: 30 On, 35 Locked;
        ExtendWebSocketsToKubelet: 36 BetaOn;
        ExternalServiceAccountTokenSigner: 32 AlphaOff, 34 BetaOn, 36 Locked;
        GangScheduling: 35 AlphaOff, 37 Gone;
        GracefulNodeShutdownBasedOnPodPriority: 30 BetaOn;
        HPAConfigurableTolerance: 33 AlphaOff, 35 BetaOn, 37 Locked;
        HPAContainerMetrics: 30 Locked, 32 Merged;
        HPAGeneration: 37 BetaOn;
        HPAOptimizedSelectorStore: 37 BetaOn;
        HPAScaleToZero: 30 AlphaOff, 37 BetaOn;
        HonorPVReclaimPolicy: 30 AlphaOff, 31 BetaOn, 33 Locked, 36 Merged;
        HugepageAwareEviction: 37 BetaOn;
        ImageMaximumGCAge: 30 BetaOn, 35 Locked;
        InOrderInformers: 33 BetaOn, 36 Locked;
        InOrderInformersBatchProcess: 35 BetaOn;
        InPlacePodVerticalScalingExclusiveCPUs: 32 AlphaOff;
        InPlacePodVerticalScalingExclusiveMemory: 34 AlphaOff;
        InPlacePodVerticalScalingInitContainers: 36 BetaOn, 37 Locked;
        InPlacePodVerticalScalingMemoryBackedVolumes: 37 AlphaOff;
        InPlacePodVerticalScalingSchedulerPreemption: 37 AlphaOff;
        InTreePluginAWSUnregister: 30 AlphaOff, 31 Gone;
        InTreePluginAzureDiskUnregister: 30 AlphaOff, 31 Gone;
        InTreePluginAzureFileUnregister: 30 AlphaOff, 31 Gone;
        InTreePluginGCEUnregister: 30 AlphaOff, 31 Gone;
        InTreePluginOpenStackUnregister: 30 AlphaOff, 31 Gone;
        InTreePluginPortworxUnregister: 30 AlphaOff, 36 Gone;
        InTreePluginRBDUnregister: 30 Off, 31 Gone;
        InTreePluginvSphereUnregister: 30 AlphaOff, 31 Gone;
        InformerResourceVersion: 30 AlphaOff, 35 On;
        InterPodAffinityHostnameFastPath: 37 AlphaOff;
        JobBackoffLimitPerIndex: 30 BetaOn, 33 Locked, 37 Merged;
        JobPodFailurePolicy: 30 BetaOn, 31 Locked, 33 Merged;
        JobPodReplacementPolicy: 30 BetaOn, 34 Locked, 37 Merged;
        JobReadyPods: 30 Locked, 31 Merged;
        KMSv1: 30 Off;
        KMSv2: 30 Locked, 32 Merged;
        KMSv2KDF: 30 Locked, 32 Merged;
        KubeProxyDrainingTerminatingNodes: 30 BetaOn, 31 Locked, 33 Merged;
        KubeProxyIPVS: 37 On;
        KubeProxyNFTablesLocalhostNodePorts: 37 AlphaOff;
        KubeletAllocatedPodsEndpoint: 37 AlphaOff;
        KubeletEnsureSecretPulledImages: 33 AlphaOff, 35 BetaOn;
        KubeletFineGrainedAuthz: 32 AlphaOff, 33 BetaOn, 36 Locked;
        KubeletInUserNamespace: 30 AlphaOff, 37 BetaOn;
        KubeletPSI: 33 AlphaOff, 34 BetaOn, 36 Locked;
        KubeletPodResourcesDynamicResources: 30 AlphaOff, 34 BetaOn, 36 Locked;
        KubeletPodResourcesGet: 30 AlphaOff, 34 BetaOn, 36 Locked;
        KubeletPodResourcesListUseActivePods: 34 On;
        KubeletRegistrationGetOnExistsOnly: 32 Off;
        KubeletSeparateDiskGC: 30 AlphaOff, 31 BetaOn;
        KubeletServiceAccountTokenForCredentialProviders: 33 AlphaOff, 34 BetaOn;
        KubeletTracing: 30 BetaOn, 34 Locked;
        LegacyServiceAccountTokenCleanUp: 30 Locked, 32 Merged;
        LegacySidecarContainers: 33 Off, 34 Gone;
        ListFromCacheSnapshot: 33 AlphaOff, 34 BetaOn;
        LoadBalancerIPMode: 30 BetaOn, 32 Locked, 35 Merged;
        LocalStorageCapacityIsolationFSQuotaMonitoring: 30 AlphaOff, 31 BetaOff;
        LogarithmicScaleDown: 30 BetaOn, 31 Locked, 37 Merged;
        LoggingAlphaOptions: 30 AlphaOff;
        LoggingBetaOptions: 30 BetaOn;
        ManifestBasedAdmissionControlConfig: 36 AlphaOff, 37 BetaOn;
        MatchLabelKeysInPodTopologySpread: 30 BetaOn;
        MemoryManager: 30 BetaOn, 32 Locked, 36 Merged;
        MinDomainsInPodTopologySpread: 30 Locked, 32 Merged;
        MultiCIDRServiceAllocator: 30 AlphaOff, 31 BetaOff, 33 On, 34 Locked;
        MutablePVNodeAffinity: 35 AlphaOff;
        MutableSchedulingDirectivesForSuspendedJobs: 35 AlphaOff, 36 BetaOn;
        MutatingAdmissionPolicy: 30 AlphaOff, 34 BetaOff, 36 On;
        NFTablesNetlink: 37 BetaOn;
        NFTablesProxyMode: 30 AlphaOff, 31 BetaOn, 33 Locked;
        NativeHistograms: 36 AlphaOff;
        NewVolumeManagerReconstruction: 30 Locked, 32 Merged;
        NodeControllerLeaseCircuitBreaker: 37 BetaOn;
        NodeInclusionPolicyInPodTopologySpread: 30 BetaOn, 33 Locked;
        NodeLifecycleConditions: 37 AlphaOff;
        NodeLogQuery: 30 BetaOff, 36 Locked;
        NodeOutOfServiceVolumeDetach: 30 Locked, 32 Merged;
        NominatedNodeNameForExpectation: 34 AlphaOff, 35 BetaOn;
        OpenAPIEnums: 30 BetaOn;
        OpportunisticBatching: 35 BetaOn;
        OrderedNamespaceDeletion: 32 BetaOff, 33 BetaOn, 34 Locked, 37 Merged;
        PDBUnhealthyPodEvictionPolicy: 30 BetaOn, 31 Locked, 33 Merged;
        PLEGOnDemandRelist: 36 BetaOn, 37 Locked;
        PersistentVolumeClaimUnusedSinceTime: 36 AlphaOff, 37 BetaOn;
        PersistentVolumeLastPhaseTransitionTime: 30 BetaOn, 31 Locked, 33 Merged;
        PodAndContainerStatsFromCRI: 30 AlphaOff, 37 BetaOff;
        PodDeletionCost: 30 BetaOn;
        PodGroupPreemptionPolicy: 37 AlphaOff;
        PodIndexLabel: 30 BetaOn, 32 Locked, 35 Merged;
        PodLogsQuerySplitStreams: 32 AlphaOff;
        PodSchedulingReadiness: 30 Locked;
        PodTopologyLabelsAdmission: 33 AlphaOff, 35 BetaOn;
        PodsAPI: 36 AlphaOff, 37 BetaOn;
        PortForwardWebsockets: 30 AlphaOff, 31 BetaOn;
        PreferSameTrafficDistribution: 33 AlphaOff, 34 BetaOn, 35 Locked;
        ProbeHostPodSecurityStandards: 34 Locked, 35 Merged;
        QOSReserved: 30 AlphaOff;
        ReadWriteOncePod: 30 Locked, 31 Merged;
        RelaxedServiceNameValidation: 34 AlphaOff, 36 BetaOn, 37 Locked;
        ReloadKubeletClientCAFile: 36 BetaOn;
        ReloadKubeletServerCertificateFile: 31 BetaOn;
        RemainingItemCount: 30 Locked, 33 Merged;
        RemoteRequestHeaderUID: 32 AlphaOff, 33 BetaOn;
        ResilientWatchCacheInitialization: 31 BetaOn, 34 Locked, 37 Merged;
        ResourceHealthStatusMessage: 36 BetaOn;
        RetryGenerateName: 30 AlphaOff, 31 BetaOn, 32 Locked, 37 Merged;
        RotateKubeletServerCertificate: 30 BetaOn;
        RuntimeClassInImageCriApi: 30 AlphaOff;
        SELinuxMountReadWriteOncePod: 30 BetaOn, 36 Locked;
        SchedulerAsyncAPICalls: 34 BetaOff;
        SchedulerAsyncPreemption: 32 AlphaOff, 33 BetaOn;
        SchedulerPopFromBackoffQ: 33 BetaOn;
        SchedulerPreQueueingHints: 37 AlphaOff;
        SchedulerQueueingHints: 30 BetaOff, 32 BetaOn, 34 Locked, 37 Merged;
        SeparateCacheWatchRPC: 30 BetaOn, 33 Off, 36 LockedOff;
        SeparateTaintEvictionController: 30 BetaOn, 34 Locked;
        ServerSideApply: 30 Locked, 32 Merged;
        ServerSideFieldValidation: 30 Locked, 32 Merged;
        ServiceAccountNodeAudienceRestriction: 32 BetaOff, 33 BetaOn;
        ServiceAccountTokenJTI: 30 BetaOn, 32 Locked;
        ServiceAccountTokenNodeBinding: 30 AlphaOff, 31 BetaOn, 33 Locked;
        ServiceAccountTokenNodeBindingValidation: 30 BetaOn, 32 Locked;
        ServiceAccountTokenPodNodeInfo: 30 BetaOn, 32 Locked;
        ServiceCIDRStatusFieldWiping: 36 On;
        ServiceNodePortStaticSubrange: 30 Locked, 31 Merged;
        ServiceTrafficDistribution: 30 AlphaOff, 31 BetaOn, 33 Locked, 36 Merged;
        ShardedListAndWatch: 36 AlphaOff;
        SizeBasedListCostEstimate: 34 BetaOn;
        SizeMemoryBackedVolumes: 30 BetaOn, 32 Locked, 35 Merged;
        SkipReadOnlyValidationGCE: 30 On, 31 Merged;
        StableLoadBalancerNodeSet: 30 Locked, 32 Merged;
        StaleControllerConsistencyDaemonSet: 36 BetaOn;
        StaleControllerConsistencyHPA: 37 BetaOn;
        StaleControllerConsistencyJob: 36 BetaOn;
        StaleControllerConsistencyReplicaSet: 36 BetaOn;
        StaleControllerConsistencyStatefulSet: 36 BetaOn;
        StatefulSetAutoDeletePVC: 30 BetaOn, 32 Locked, 35 Merged;
        StatefulSetSemanticRevisionComparison: 34 BetaOn;
        StatefulSetStartOrdinal: 30 BetaOn, 31 Locked, 34 Merged;
        StorageCapacityScoring: 33 AlphaOff, 37 BetaOn;
        StorageNamespaceIndex: 30 BetaOn, 33 On;
        StorageVersionAPI: 30 AlphaOff;
        StorageVersionHash: 30 BetaOn;
        StorageVersionMigrator: 30 AlphaOff, 35 BetaOff, 37 On;
        StreamingCollectionEncodingToJSON: 33 BetaOn, 34 Locked, 37 Merged;
        StreamingCollectionEncodingToProtobuf: 33 BetaOn, 34 Locked, 37 Merged;
        StrictCostEnforcementForVAP: 30 BetaOff, 32 Locked, 35 Merged;
        StrictCostEnforcementForWebhooks: 30 BetaOff, 32 Locked, 35 Merged;
        StructuredAuthenticationConfiguration: 30 BetaOn, 34 Locked, 37 Merged;
        StructuredAuthenticationConfigurationEgressSelector: 34 BetaOn;
        StructuredAuthenticationConfigurationJWKSMetrics: 35 BetaOn;
        StructuredAuthorizationConfiguration: 30 BetaOn, 32 Locked, 36 Merged;
        SystemdWatchdog: 32 BetaOn, 35 Locked;
        TokenRequestServiceAccountUIDValidation: 34 BetaOn;
        TopologyAwareHints: 30 BetaOn, 33 Locked, 36 Merged;
        TopologyAwareWorkloadScheduling: 36 AlphaOff;
        TopologyManagerPolicyAlphaOptions: 30 AlphaOff;
        TopologyManagerPolicyBetaOptions: 30 BetaOn;
        TopologyManagerPolicyOptions: 30 BetaOn, 32 On, 36 Locked;
        TranslateStreamCloseWebsocketRequests: 30 BetaOn;
        UnauthenticatedHTTP2DOSMitigation: 30 BetaOn;
        UnknownVersionInteroperabilityProxy: 30 AlphaOff, 36 BetaOn;
        UnlockWhileProcessingFIFO: 36 BetaOn;
        ValidatingAdmissionPolicy: 30 Locked, 32 Merged;
        VolumeCapacityPriority: 30 AlphaOff, 33 Gone;
        VolumeLimitScaling: 35 AlphaOff, 37 BetaOn;
        WatchBookmark: 30 Locked, 33 Merged;
        WatchCacheInitializationPostStartHook: 31 BetaOff, 36 BetaOn, 37 Locked;
        WatchFromStorageWithoutResourceVersion: 30 BetaOff, 33 LockedOff, 36 Gone;
        WatchList: 30 AlphaOff, 32 BetaOn, 33 BetaOff, 34 BetaOn;
        WatchListClient: 30 BetaOff, 35 BetaOn;
        WatchListCompression: 37 BetaOn;
        WebhookRoundTripLoadBalancing: 37 BetaOn;
        WinDSR: 30 AlphaOff, 33 BetaOn, 34 Locked;
        WinOverlay: 30 BetaOn, 34 Locked;
        WorkloadAwarePreemption: 36 AlphaOff, 37 Gone;
        WorkloadWithJob: 36 AlphaOff;
        ZeroLimitedNominalConcurrencyShares: 30 Locked, 32 Merged;
    }
}

/// A gate, one that must be on for it to be on, and the first minor version that insists. Needs of gates that were
/// already locked are left out.
pub(super) const NEEDS: &[(&str, &str, u32)] = &[
    ("ClusterTrustBundleProjection", "ClusterTrustBundle", 35),
    ("CompositePodGroup", "GenericWorkload", 37),
    ("CompositePodGroup", "TopologyAwareWorkloadScheduling", 37),
    ("DRADeviceBindingConditions", "DRAResourceClaimDeviceStatus", 35),
    ("DRADeviceCompatibilityGroups", "DRAPartitionableDevices", 37),
    ("DRADeviceTaintRules", "DRADeviceTaints", 35),
    ("DRAFractionalCapacityRange", "DRAConsumableCapacity", 37),
    ("DRAPartitionableDevicesType", "DRAPartitionableDevices", 37),
    ("DRAPartitionableDevicesType", "DRAResourcePoolStatus", 37),
    ("DRAResourceClaimGranularStatusAuthorization", "DRAResourceClaimDeviceStatus", 36),
    ("DRAWorkloadResourceClaims", "GenericWorkload", 36),
    ("DeclarativeValidationTakeover", "DeclarativeValidation", 35),
    ("ExtendWebSocketsToKubelet", "NodeDeclaredFeatures", 36),
    ("GangScheduling", "GenericWorkload", 35),
    ("GracefulNodeShutdownBasedOnPodPriority", "GracefulNodeShutdown", 35),
    ("ImageVolumeWithDigest", "ImageVolume", 36),
    ("InPlacePodLevelResourcesVerticalScaling", "PodLevelResources", 35),
    ("InPlacePodLevelResourcesVerticalScaling", "NodeDeclaredFeatures", 35),
    ("InPlacePodVerticalScalingInitContainers", "NodeDeclaredFeatures", 36),
    ("MatchLabelKeysInPodTopologySpreadSelectorMerge", "MatchLabelKeysInPodTopologySpread", 35),
    ("NodeControllerLeaseCircuitBreaker", "AtomicFIFO", 37),
    ("PodGroupPreemptionPolicy", "GenericWorkload", 37),
    ("PodLevelResourceManagers", "PodLevelResources", 36),
    ("PodLevelResourcesFixDefaulting", "PodLevelResources", 37),
    ("PodLevelResourcesFixKubeletQOSClass", "PodLevelResources", 37),
    ("ProcMountType", "UserNamespacesSupport", 35),
    ("ResourceHealthStatusMessage", "ResourceHealthStatus", 36),
    ("RestartAllContainersOnContainerExits", "ContainerRestartRules", 35),
    ("RestartAllContainersOnContainerExits", "NodeDeclaredFeatures", 35),
    ("StaleControllerConsistencyDaemonSet", "AtomicFIFO", 36),
    ("StaleControllerConsistencyHPA", "AtomicFIFO", 37),
    ("StaleControllerConsistencyJob", "AtomicFIFO", 36),
    ("StaleControllerConsistencyReplicaSet", "AtomicFIFO", 36),
    ("StaleControllerConsistencyStatefulSet", "AtomicFIFO", 36),
    ("StorageVersionAPI", "APIServerIdentity", 35),
    ("TopologyAwareWorkloadScheduling", "GenericWorkload", 36),
    ("UnknownVersionInteroperabilityProxy", "APIServerIdentity", 35),
    ("UserNamespacesHostNetworkSupport", "UserNamespacesSupport", 35),
    ("UserNamespacesHostNetworkSupport", "NodeDeclaredFeatures", 36),
    ("WindowsGracefulNodeShutdown", "GracefulNodeShutdown", 35),
    ("WorkloadAwarePreemption", "GangScheduling", 36),
    ("WorkloadWithJob", "GenericWorkload", 36),
];

impl Row {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        READ.iter().map(|(_, row)| row).chain(OTHERS)
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|row| row.name == name)
    }
}

impl Gate {
    pub(crate) fn name(self) -> &'static str {
        READ.get(self as usize).map_or("", |(_, row)| row.name)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        READ.iter().find(|(_, row)| row.name == name).map(|(gate, _)| *gate)
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        READ.iter().map(|(_, row)| row.name)
    }
}
