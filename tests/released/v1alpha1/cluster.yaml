# Every field of the format. Users store such files, so this one never changes: a later format gets a folder of its own.
apiVersion: podfate.dev/v1alpha1
kind: ControlPlane
metadata: {name: cluster}
spec:
  version: v1.34.3
  featureGates: {ImageVolume: true}
---
apiVersion: podfate.dev/v1alpha1
kind: NodePool
metadata: {name: general}
spec:
  count: 3
  nodes: [general-a, general-b]
  node:
    metadata:
      labels: {role: general}
    spec:
      taints: [{key: spot, value: "true", effect: PreferNoSchedule}]
    status:
      capacity: {cpu: "4", memory: 16Gi, pods: "64"}
      allocatable: {cpu: 3900m, memory: 15Gi, pods: "64"}
      conditions: [{type: MemoryPressure, status: "True", message: low}]
      addresses: [{type: InternalIP, address: 192.0.2.1}]
      nodeInfo:
        operatingSystem: linux
        architecture: amd64
        kubeletVersion: v1.34.3
        kernelVersion: 6.8.0
        containerRuntimeVersion: containerd://2.1.4
      runtimeHandlers: [{name: runc, features: {userNamespaces: true, recursiveReadOnlyMounts: true}}]
      features: {supplementalGroupsPolicy: true, userNamespacesHostNetwork: false, mountOptions: false}
      declaredFeatures: [RestartAllContainersOnContainerExits]
  kubelet:
    featureGates: {ImageVolume: true}
    allowedUnsafeSysctls: [net.core.somaxconn]
    defaultPodSysctls: {net.ipv4.ip_unprivileged_port_start: "0"}
    maxPods: 64
    clusterDNS: [192.0.2.10]
    clusterDomain: cluster.local
    resolvConf: /run/resolv.conf
    podLogsDir: /logs/pods
    seccompDefault: true
    cgroupDriver: systemd
    cgroupRoot: /pods
    cgroupsPerQOS: true
    failCgroupV1: false
    cpuCFSQuota: true
    cpuCFSQuotaPeriod: 100ms
    singleProcessOOMKill: false
    memorySwap: {swapBehavior: LimitedSwap}
    memoryThrottlingFactor: 0.9
    memoryReservationPolicy: None
    cpuManagerPolicy: none
    memoryManagerPolicy: None
    topologyManagerPolicy: none
    userNamespaces: {idsPerPod: 65536}
    localStorageCapacityIsolation: true
    crashLoopBackOff: {maxContainerRestartPeriod: 30s}
  facts:
    appArmor: true
---
apiVersion: podfate.dev/v1alpha1
kind: NodeFacts
metadata: {name: special}
spec:
  os: linux
  arch: arm64
  kernelVersion: 6.12.0
  cgroupVersion: 2
  cgroupDriver: systemd
  swapController: true
  swapBytes: 1073741824
  appArmor: false
  seLinux: true
  rootDir: /data/kubelet
  nodeIPs: [192.0.2.2]
  sandboxIPs: [198.51.100.7]
  resolvConf: "nameserver 192.0.2.53\n"
  hostsFile: "127.0.0.1 localhost\n"
  hostDirectories: [/var/log]
  hostFiles: [/etc/machine-id]
  images:
    app:1: {id: "sha256:01", uid: 1000}
    named:1: {username: web}
  runtime:
    name: containerd
    criVersion: v1
    streamingHost: 127.0.0.1
    handlers: [{name: runc, features: {userNamespaces: true, recursiveReadOnlyMounts: true}}]
    features: {supplementalGroupsPolicy: true}
  subIDs: {first: 65536, count: 7208960}
  subIDsError: no-getsubids
  usedUserNamespaces: [{podUID: a, hostId: 65536, length: 65536}]
  maxUserNamespaces: 15000
  idmapFilesystems: [ext4, tmpfs]
  kubelet: {maxPods: 110, clusterDNS: [192.0.2.10]}
  featureGates: {UserNamespacesSupport: true}
  apiServerFeatureGates: {UserNamespacesSupport: true}
