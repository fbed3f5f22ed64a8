# Written by `podfate snapshot` with policy sha256:add8697afde88dd3a2c6c938b5766b882f1857e6e1e31bac589465398038be25
---
apiVersion: podfate.dev/v1alpha1
kind: ControlPlane
metadata:
  name: cluster
spec:
  featureGates:
    ImageVolume: true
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
    featureGates:
      ImageVolume: true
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
        memory: 24670948Ki
        pods: "110"
      capacity:
        cpu: "2"
        ephemeral-storage: 264212084Ki
        hugepages-1Gi: "0"
        hugepages-2Mi: "0"
        memory: 24681188Ki
        pods: "110"
      nodeInfo:
        architecture: amd64
        containerRuntimeVersion: containerd://1.7.24
        kernelVersion: "7.3.0-fc-v793"
        kubeletVersion: v1.34.3
        operatingSystem: linux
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
    ImageVolume: true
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
    localhost/arm-only:1:
      id: sha256:9f9d654498e2e1f7ffbeddba989b68a7fe4ae8c08fde6ca8991dd396790a3565
    localhost/busybox-nonroot:1:
      id: sha256:43cba84795bbca86f97087baf013cf455e6a1fb9367341a0be70602901c9dde0
      uid: 1000
    localhost/busybox:1:
      id: sha256:e6100929b803e56c23a4dbcb7d7d56c86c734bf96214bedd9ab0b659aef3be27
    localhost/closed-dir:1:
      id: sha256:d35b1e7e99173b34beb26f39c08d95b6eb92bbb920fc8f437db4803c4aff8ef4
    localhost/dir-is-file:1:
      id: sha256:1f7c066e0cec6b65d5e0ff97ccd6779d49429590a753f6583d5c167ef172d1a6
    localhost/empty-entrypoint:1:
      id: sha256:a99bd069c07faeac38b95c27c02acfb05b055b8481d4265e5438e3b26d80ce9a
    localhost/hosts-folder:1:
      id: sha256:3f326edb2684701adc95f0f8107b57764ab73000525f933b60a18bb0c1aa9625
    localhost/in-app:1:
      id: sha256:9b9087f3a3f41ecd418fdfc4d7ee56c514d85792ebd5e5b1cf0c23dcaffce039
    localhost/linked-passwd:1:
      id: sha256:58e9d2a26f34d04d878dabc4458b2f876d58eeacfa0b4ae3300d015563612a8a
      username: web
    localhost/lost-group:1:
      id: sha256:0f579af663afeed08ec8aebefcadf10dde2f32db91728cec92dac70ae4792398
      username: web
    localhost/lost-user:1:
      id: sha256:3ec561405da34afa5d3375f2d5b58c88d15406095f4228b3fb3daf050966134d
      username: ghost
    localhost/merged-usr:1:
      id: sha256:1dcfb00d78aebf4536a466777c2766a50b04c63c8d93302af2f2c3f21600f647
    localhost/mislabelled:1:
      id: sha256:5fa5b0ac87f727dc6121fe861af8fae770928014db61bd4b07e1987ec3c99aec
    localhost/named-pair:1:
      id: sha256:55251cc2c9067bed0897e58a912a466e6126ab370c728460f4005522e8786fc7
      username: web
    localhost/no-command:1:
      id: sha256:baf66e99148600cde483935d5ab51cd0b33d7cd35dde013a333939abe47d7948
    localhost/no-path:1:
      id: sha256:c1a26e65a8dfbbf6196e6eb8b254cae78ebcf26a57cb1702aa27e9e84d77afbc
    localhost/numbered-pair:1:
      id: sha256:89db974f03f689b2a2c21e50328fc9ebce4238f3bf331dba059b4e0e7c64e4f9
      uid: 1000
    localhost/passwd-no-newline:1:
      id: sha256:21d7f5d24522e262463d0bfd51056b8af52d21d6c4d51b482b31c2b7e332d745
      username: web
    localhost/pause:1:
      id: sha256:97b3557fcbe919eb91f81165643845b2128250464c368d524476945ff7b2c141
      uid: 65535
    localhost/relative-dir:1:
      id: sha256:432d19373ad4a67a57126bc9b1b154d947d796ccc51996a93de3a226be6e7b31
    localhost/root-no-passwd:1:
      id: sha256:982ae512bd22d7743c2a6dba16d14abed9a8cae8342d7c752ce8fa451ca57f51
      username: root
    localhost/shell-form:1:
      id: sha256:f7a8f2e413a34b1990d678763347dbb228808894b05ac8a9003231cdf7fb7c48
    localhost/tools:1:
      id: sha256:1e3250a088fce592f3b366a0a3a4d749895a6a3e44579e3f160c61ef13b918b1
    localhost/uid-lost-group:1:
      id: sha256:99c9bb5051de6b57800e4abe3098541658c881a8af8670f35999080e491ec221
      uid: 1001
    localhost/user-no-passwd:1:
      id: sha256:e0dd2e315ecf346ec8d2c4fb75e5e9d18e1c0006e1c87676e7a0dabfab69e08b
      username: web
    localhost/with-volume:1:
      id: sha256:82c167133973ca862d14eda75536f544c97d8fb2bca1ccfbabfe4286f967aa4b
    localhost/wrapped:1:
      id: sha256:7828b0c96f4dc9e3f66d0e246941fd70827b23aab70d660353d14a37affa0756
    localhost/zero-user:1:
      id: sha256:55622463646c3131c85d27a6e2b2bd9e9593db110ef29fdd30cf35e47f808ca6
      uid: 0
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
    featureGates:
      ImageVolume: true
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
  maxUserNamespaces: 96345
  nodeIPs:
  - "192.0.2.1"
  os: linux
  resolvConf: "nameserver 127.0.0.1\n"
  rootDir: /var/lib/kubelet
  runtime:
    configuredHandlers:
    - runc
    criVersion: v1
    handlers: []
    name: containerd
    streamingHost: "127.0.0.1"
    version: "1.7.24~ds1"
  seLinux: false
