# Written by `podfate snapshot` with policy sha256:add8697afde88dd3a2c6c938b5766b882f1857e6e1e31bac589465398038be25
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
    docker.io/library/shortname:1:
      id: sha256:de253cd15be378fef922fc4d59b109c9f423d57d9bc854a44333ab3341f5661b
    localhost/arm-only:1:
      id: sha256:9f9d654498e2e1f7ffbeddba989b68a7fe4ae8c08fde6ca8991dd396790a3565
    localhost/busybox-nonroot:1:
      id: sha256:cb31b158a939ab1deaab78deda9b78bc882858cd5935539dd8a7e1d16fc5eb6a
      uid: 1000
    localhost/busybox:1:
      id: sha256:28c9e6ba8ee5c22d7a698b3e294036fc36468b63bcbf20c6c78b9c8dbaaa1675
    localhost/distroless:1:
      id: sha256:624d54283c5d08b16ffb5859b552374dc0b27a0762b33a80737bb0c68de2b64f
    localhost/file-capability:1:
      id: sha256:103829fdd6055d91eabc5a1ec3c70941c036521f1824a7223c1ea9d06aab5bc4
      uid: 1000
    localhost/lost-user:1:
      id: sha256:3ec561405da34afa5d3375f2d5b58c88d15406095f4228b3fb3daf050966134d
      username: ghost
    localhost/named-user:1:
      id: sha256:bd14a3e301d5df3eaa531160bdf525c3716b29cbf7608c08aac90d133db80da0
      username: web
    localhost/no-command:1:
      id: sha256:baf66e99148600cde483935d5ab51cd0b33d7cd35dde013a333939abe47d7948
    localhost/pause:1:
      id: sha256:be4a0a01124b14d1b41f9be78ec7e807d124db8761e2dd75b0f88760b3eaed26
      uid: 65535
    localhost/private-home:1:
      id: sha256:066c58ef80f2a5ed4866609e26513fea4790fc0a1d22065e5c9bf29609d34a6b
      uid: 1001
    localhost/scripts:1:
      id: sha256:bfcd8dd59bf78988078a76fdd0f355ae172e335cbf4d5d4b89a2d8fce5661e8c
    localhost/side-loaded:latest:
      id: sha256:de253cd15be378fef922fc4d59b109c9f423d57d9bc854a44333ab3341f5661b
    localhost/uid-gid:1:
      id: sha256:d3aab59c73f65887d9512358ee64940d3c11bfe8932f08dc6a73902f15bc1c14
      uid: 65532
    localhost/var-run-link:1:
      id: sha256:86992854d7c1bdf5fd893bbf3929378fdcddfbbf7ef320072a1dfdc834a4e7db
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
