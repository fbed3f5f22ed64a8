apiVersion: podfate.dev/v1alpha1
kind: ControlPlane
spec:
  version: v1.34.3
---
apiVersion: podfate.dev/v1alpha1
kind: NodePool
metadata:
  name: general
spec:
  count: 40
  node:
    metadata:
      labels: {kubernetes.io/os: linux, pool: general}
    status:
      allocatable: {cpu: "8", memory: 30Gi, pods: "110"}
      nodeInfo: {operatingSystem: linux, architecture: amd64, kubeletVersion: v1.34.3, kernelVersion: 6.8.0}
  kubelet:
    clusterDNS: [10.96.0.10]
---
apiVersion: podfate.dev/v1alpha1
kind: NodePool
metadata:
  name: edge
spec:
  count: 4
  node:
    metadata:
      labels: {kubernetes.io/os: linux, pool: edge}
    status:
      allocatable: {cpu: "4", memory: 14Gi, pods: "110"}
      nodeInfo: {operatingSystem: linux, architecture: amd64, kubeletVersion: v1.34.3, kernelVersion: 6.8.0}
  kubelet:
    clusterDNS: [10.96.0.10]
    allowedUnsafeSysctls: [net.core.somaxconn]
---
apiVersion: podfate.dev/v1alpha1
kind: NodePool
metadata:
  name: windows
spec:
  count: 3
  node:
    metadata:
      labels: {kubernetes.io/os: windows, pool: windows}
    spec:
      taints: [{key: os, value: windows, effect: NoSchedule}]
    status:
      allocatable: {cpu: "8", memory: 28Gi, pods: "60"}
      nodeInfo: {operatingSystem: windows, architecture: amd64, kubeletVersion: v1.34.3}
  kubelet:
    clusterDNS: [10.96.0.10]
    resolvConf: ""
