# Written by `podfate snapshot` with policy sha256:7c0941467845049376b06cd782498fb3c7f97880d3124fff4731f1cc6bdc80b7
---
apiVersion: podfate.dev/v1alpha1
kind: ControlPlane
metadata:
  name: cluster
spec:
  version: v1.34.3
---
apiVersion: podfate.dev/v1alpha1
kind: NodePool
metadata:
  name: node1
spec:
  count: 1
  facts:
    cgroupVersion: 1
  kubelet:
    cgroupDriver: cgroupfs
    cgroupsPerQOS: true
    clusterDNS:
    - "127.0.0.1"
    cpuCFSQuota: true
    cpuCFSQuotaPeriod: 100ms
    cpuManagerPolicy: none
    failCgroupV1: false
    localStorageCapacityIsolation: true
    maxPods: 110
    memoryManagerPolicy: None
    memoryThrottlingFactor: 0.9
    podLogsDir: /var/log/pods
    resolvConf: /etc/resolv.conf
    topologyManagerPolicy: none
  node:
    metadata:
      labels:
        beta.kubernetes.io/arch: amd64
        beta.kubernetes.io/os: linux
        kubernetes.io/arch: amd64
        kubernetes.io/os: linux
    status:
      allocatable:
        cpu: "2"
        ephemeral-storage: 264212084Ki
        hugepages-1Gi: "0"
        hugepages-2Mi: "0"
        memory: 24670944Ki
        pods: "110"
      capacity:
        cpu: "2"
        ephemeral-storage: 264212084Ki
        hugepages-1Gi: "0"
        hugepages-2Mi: "0"
        memory: 24681184Ki
        pods: "110"
      features:
        supplementalGroupsPolicy: true
      nodeInfo:
        architecture: amd64
        containerRuntimeVersion: containerd://2.1.9+unknown
        kernelVersion: "7.3.0-fc-v793"
        kubeletVersion: v1.34.3
        operatingSystem: linux
      runtimeHandlers:
      - features:
          recursiveReadOnlyMounts: true
          userNamespaces: true
      - features:
          recursiveReadOnlyMounts: true
          userNamespaces: true
        name: runc
  nodes:
  - node1
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: system-cluster-critical
preemptionPolicy: PreemptLowerPriority
value: 2000000000
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: system-node-critical
preemptionPolicy: PreemptLowerPriority
value: 2000001000
---
apiVersion: podfate.dev/v1alpha1
kind: Inventory
metadata:
  name: cluster
spec:
  complete:
  - kind: RuntimeClass
  - kind: PriorityClass
  - kind: StorageClass
  - kind: DeviceClass
---
apiVersion: podfate.dev/v1alpha1
kind: NodeFacts
metadata:
  name: node1
spec:
  appArmor: false
  arch: amd64
  cgroupDriver: cgroupfs
  cgroupVersion: 1
  featureGates:
    APIResponseCompression: true
    APIServerIdentity: true
    APIServerTracing: true
    APIServingWithRoutine: false
    AggregatedDiscoveryRemoveBetaType: true
    AllAlpha: false
    AllBeta: false
    AllowDNSOnlyNodeCSR: false
    AllowInsecureKubeletCertificateSigningRequests: false
    AllowOverwriteTerminationGracePeriodSeconds: false
    AllowParsingUserUIDFromCertAuth: true
    AllowServiceLBStatusOnNonLB: false
    AllowUnsafeMalformedObjectDeletion: false
    AnonymousAuthConfigurableEndpoints: true
    AnyVolumeDataSource: true
    AuthorizeNodeWithSelectors: true
    AuthorizeWithSelectors: true
    BtreeWatchCache: true
    CBORServingAndStorage: false
    CPUManagerPolicyAlphaOptions: false
    CPUManagerPolicyBetaOptions: true
    CPUManagerPolicyOptions: true
    CRDValidationRatcheting: true
    CSIMigrationPortworx: true
    CSIVolumeHealth: false
    ClearingNominatedNodeNameAfterBinding: false
    ClientsAllowCBOR: false
    ClientsPreferCBOR: false
    CloudControllerManagerWebhook: false
    ClusterTrustBundle: false
    ClusterTrustBundleProjection: false
    ComponentFlagz: false
    ComponentSLIs: true
    ComponentStatusz: false
    ConcurrentWatchObjectDecode: false
    ConsistentListFromCache: true
    ContainerCheckpoint: true
    ContainerRestartRules: false
    ContainerStopSignals: false
    ContextualLogging: true
    CoordinatedLeaderElection: false
    CronJobsScheduledAnnotation: true
    CrossNamespaceVolumeDataSource: false
    CustomCPUCFSQuotaPeriod: false
    CustomResourceFieldSelectors: true
    DRAAdminAccess: true
    DRAConsumableCapacity: false
    DRADeviceBindingConditions: false
    DRADeviceTaints: false
    DRAExtendedResource: false
    DRAPartitionableDevices: false
    DRAPrioritizedList: true
    DRAResourceClaimDeviceStatus: true
    DRASchedulerFilterTimeout: true
    DeclarativeValidation: true
    DeclarativeValidationTakeover: false
    DeploymentReplicaSetTerminatingReplicas: false
    DetectCacheInconsistency: true
    DisableAllocatorDualWrite: true
    DisableCPUQuotaWithExclusiveCPUs: true
    DisableNodeKubeProxyVersion: true
    DynamicResourceAllocation: true
    EnvFiles: false
    EventedPLEG: false
    ExecProbeTimeout: true
    ExternalServiceAccountTokenSigner: true
    GitRepoVolumeDriver: false
    GracefulNodeShutdown: true
    GracefulNodeShutdownBasedOnPodPriority: true
    HPAConfigurableTolerance: false
    HPAScaleToZero: false
    HonorPVReclaimPolicy: true
    HostnameOverride: false
    ImageMaximumGCAge: true
    ImageVolume: false
    InOrderInformers: true
    InPlacePodVerticalScaling: true
    InPlacePodVerticalScalingAllocatedStatus: false
    InPlacePodVerticalScalingExclusiveCPUs: false
    InPlacePodVerticalScalingExclusiveMemory: false
    InTreePluginPortworxUnregister: false
    InformerResourceVersion: false
    JobBackoffLimitPerIndex: true
    JobManagedBy: true
    JobPodReplacementPolicy: true
    JobSuccessPolicy: true
    KMSv1: false
    KubeletCgroupDriverFromCRI: true
    KubeletCrashLoopBackOffMax: false
    KubeletEnsureSecretPulledImages: false
    KubeletFineGrainedAuthz: true
    KubeletInUserNamespace: false
    KubeletPSI: true
    KubeletPodResourcesDynamicResources: true
    KubeletPodResourcesGet: true
    KubeletPodResourcesListUseActivePods: true
    KubeletRegistrationGetOnExistsOnly: false
    KubeletSeparateDiskGC: true
    KubeletServiceAccountTokenForCredentialProviders: true
    KubeletTracing: true
    ListFromCacheSnapshot: true
    LoadBalancerIPMode: true
    LocalStorageCapacityIsolationFSQuotaMonitoring: false
    LogarithmicScaleDown: true
    LoggingAlphaOptions: false
    LoggingBetaOptions: true
    MatchLabelKeysInPodAffinity: true
    MatchLabelKeysInPodTopologySpread: true
    MatchLabelKeysInPodTopologySpreadSelectorMerge: true
    MaxUnavailableStatefulSet: false
    MemoryManager: true
    MemoryQoS: false
    MultiCIDRServiceAllocator: true
    MutableCSINodeAllocatableCount: false
    MutatingAdmissionPolicy: false
    NFTablesProxyMode: true
    NodeInclusionPolicyInPodTopologySpread: true
    NodeLogQuery: false
    NodeSwap: true
    NominatedNodeNameForExpectation: false
    OpenAPIEnums: true
    OrderedNamespaceDeletion: true
    PodAndContainerStatsFromCRI: false
    PodCertificateRequest: false
    PodDeletionCost: true
    PodIndexLabel: true
    PodLevelResources: true
    PodLifecycleSleepAction: true
    PodLifecycleSleepActionAllowZero: true
    PodLogsQuerySplitStreams: false
    PodObservedGenerationTracking: true
    PodReadyToStartContainersCondition: true
    PodSchedulingReadiness: true
    PodTopologyLabelsAdmission: false
    PortForwardWebsockets: true
    PreferSameTrafficDistribution: true
    PreventStaticPodAPIReferences: true
    ProbeHostPodSecurityStandards: true
    ProcMountType: true
    QOSReserved: false
    RecoverVolumeExpansionFailure: true
    RecursiveReadOnlyMounts: true
    ReduceDefaultCrashLoopBackOffDecay: false
    RelaxedDNSSearchValidation: true
    RelaxedEnvironmentVariableValidation: true
    RelaxedServiceNameValidation: false
    ReloadKubeletServerCertificateFile: true
    RemoteRequestHeaderUID: true
    ResilientWatchCacheInitialization: true
    ResourceHealthStatus: false
    RetryGenerateName: true
    RotateKubeletServerCertificate: true
    RuntimeClassInImageCriApi: false
    SELinuxChangePolicy: true
    SELinuxMount: false
    SELinuxMountReadWriteOncePod: true
    SchedulerAsyncAPICalls: false
    SchedulerAsyncPreemption: true
    SchedulerPopFromBackoffQ: true
    SchedulerQueueingHints: true
    SeparateCacheWatchRPC: false
    SeparateTaintEvictionController: true
    ServiceAccountNodeAudienceRestriction: true
    ServiceAccountTokenJTI: true
    ServiceAccountTokenNodeBinding: true
    ServiceAccountTokenNodeBindingValidation: true
    ServiceAccountTokenPodNodeInfo: true
    ServiceTrafficDistribution: true
    SidecarContainers: true
    SizeBasedListCostEstimate: true
    SizeMemoryBackedVolumes: true
    StatefulSetAutoDeletePVC: true
    StatefulSetSemanticRevisionComparison: true
    StorageCapacityScoring: false
    StorageNamespaceIndex: true
    StorageVersionAPI: false
    StorageVersionHash: true
    StorageVersionMigrator: false
    StreamingCollectionEncodingToJSON: true
    StreamingCollectionEncodingToProtobuf: true
    StrictCostEnforcementForVAP: true
    StrictCostEnforcementForWebhooks: true
    StrictIPCIDRValidation: false
    StructuredAuthenticationConfiguration: true
    StructuredAuthenticationConfigurationEgressSelector: true
    StructuredAuthorizationConfiguration: true
    SupplementalGroupsPolicy: true
    SystemdWatchdog: true
    TokenRequestServiceAccountUIDValidation: true
    TopologyAwareHints: true
    TopologyManagerPolicyAlphaOptions: false
    TopologyManagerPolicyBetaOptions: true
    TopologyManagerPolicyOptions: true
    TranslateStreamCloseWebsocketRequests: true
    UnauthenticatedHTTP2DOSMitigation: true
    UnknownVersionInteroperabilityProxy: false
    UserNamespacesPodSecurityStandards: false
    UserNamespacesSupport: true
    VolumeAttributesClass: true
    WatchCacheInitializationPostStartHook: false
    WatchFromStorageWithoutResourceVersion: false
    WatchList: true
    WatchListClient: false
    WinDSR: true
    WinOverlay: true
    WindowsCPUAndMemoryAffinity: false
    WindowsGracefulNodeShutdown: true
    WindowsHostNetwork: false
  images:
    localhost/busybox-nonroot:1:
      id: sha256:09a15b2421ef6b7e571fd429a026f881365b52e0c0dcd1328ecce389994189c0
      uid: 1000
    localhost/busybox:1:
      id: sha256:001ac4258041814405eae4c0b7568c3b79f8d4dff1e167de9a831486765cb1c4
    localhost/linked:1:
      id: sha256:809bcbad2af9cad352a142d223842a2eff1e56a3d1b87e9787337a5770a04e96
    localhost/named:1:
      id: sha256:4fadb664ce26a1e8b9e5f4e99d1384d5b8b34b7400acba9721cab27b4e70fa72
      username: watcher
    localhost/pause:1:
      id: sha256:10070558aff450c979567593cee3dce4543a09f9b2016510cf13d4506f656a1a
      uid: 65535
    localhost/supervised:1:
      id: sha256:74ddd3ce7298f922f80c4a0f2292ba946a91efce3f9c778b39c9f9be731c58f6
  kernelVersion: "7.3.0-fc-v793"
  kubelet:
    address: "0.0.0.0"
    authentication:
      anonymous:
        enabled: false
      webhook:
        cacheTTL: 2m0s
        enabled: true
      x509:
        clientCAFile: /var/lib/pki/ca.crt
    authorization:
      mode: Webhook
      webhook:
        cacheAuthorizedTTL: 5m0s
        cacheUnauthorizedTTL: 30s
    cgroupDriver: cgroupfs
    cgroupsPerQOS: true
    clusterDNS:
    - "127.0.0.1"
    configMapAndSecretChangeDetectionStrategy: Watch
    containerLogMaxFiles: 5
    containerLogMaxSize: 10Mi
    containerLogMaxWorkers: 1
    containerLogMonitorInterval: 10s
    containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
    contentType: application/vnd.kubernetes.protobuf
    cpuCFSQuota: true
    cpuCFSQuotaPeriod: 100ms
    cpuManagerPolicy: none
    cpuManagerReconcilePeriod: 10s
    crashLoopBackOff: {}
    enableControllerAttachDetach: true
    enableDebugFlagsHandler: true
    enableDebuggingHandlers: true
    enableProfilingHandler: true
    enableServer: true
    enableSystemLogHandler: true
    enableSystemLogQuery: false
    enforceNodeAllocatable:
    - pods
    eventBurst: 100
    eventRecordQPS: 50
    evictionHard:
      memory.available: 10Mi
    evictionPressureTransitionPeriod: 5m0s
    failCgroupV1: false
    failSwapOn: false
    fileCheckFrequency: 20s
    hairpinMode: promiscuous-bridge
    healthzBindAddress: "127.0.0.1"
    healthzPort: 10248
    httpCheckFrequency: 20s
    imageGCHighThresholdPercent: 100
    imageGCLowThresholdPercent: 80
    imageMaximumGCAge: 0s
    imageMinimumGCAge: 2m0s
    iptablesDropBit: 15
    iptablesMasqueradeBit: 14
    kubeAPIBurst: 100
    kubeAPIQPS: 50
    localStorageCapacityIsolation: true
    logging:
      flushFrequency: 5s
      format: text
      options:
        json:
          infoBufferSize: "0"
        text:
          infoBufferSize: "0"
      verbosity: 2
    makeIPTablesUtilChains: false
    maxOpenFiles: 1000000
    maxPods: 110
    memoryManagerPolicy: None
    memorySwap: {}
    memoryThrottlingFactor: 0.9
    mergeDefaultEvictionSettings: false
    nodeLeaseDurationSeconds: 40
    nodeStatusMaxImages: 50
    nodeStatusReportFrequency: 2s
    nodeStatusUpdateFrequency: 2s
    oomScoreAdj: 0
    podLogsDir: /var/log/pods
    podPidsLimit: -1
    port: 10250
    protectKernelDefaults: true
    registerNode: true
    registryBurst: 10
    registryPullQPS: 5
    resolvConf: /etc/resolv.conf
    runtimeRequestTimeout: 2m0s
    seccompDefault: false
    serializeImagePulls: true
    shutdownGracePeriod: 0s
    shutdownGracePeriodCriticalPods: 0s
    streamingConnectionIdleTimeout: 4h0m0s
    syncFrequency: 1m0s
    tlsCertFile: /var/lib/pki/node.crt
    tlsPrivateKeyFile: /var/lib/pki/node.key
    topologyManagerPolicy: none
    topologyManagerScope: container
    volumePluginDir: /var/lib/volume-plugins
    volumeStatsAggPeriod: 1m0s
  kubeletFileKeys:
  - apiVersion
  - authentication
  - cgroupDriver
  - clusterDNS
  - containerRuntimeEndpoint
  - evictionHard
  - failCgroupV1
  - failSwapOn
  - featureGates
  - imageGCHighThresholdPercent
  - kind
  - makeIPTablesUtilChains
  - nodeStatusUpdateFrequency
  - oomScoreAdj
  - protectKernelDefaults
  - tlsCertFile
  - tlsPrivateKeyFile
  - volumePluginDir
  maxUserNamespaces: 96345
  nodeIPs:
  - "192.0.2.1"
  os: linux
  resolvConf: "nameserver 127.0.0.1\n"
  rootDir: /var/lib/kubelet
  runtime:
    criVersion: v1
    features:
      supplementalGroupsPolicy: true
    handlers:
    - features:
        recursiveReadOnlyMounts: true
        userNamespaces: true
      name: ""
    - features:
        recursiveReadOnlyMounts: true
        userNamespaces: true
      name: runc
    name: containerd
    version: "2.1.9+unknown"
  seLinux: false
