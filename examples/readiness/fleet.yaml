apiVersion: podfate.dev/v1alpha1
kind: ControlPlane
spec:
  version: v1.34.3
---
# Everything that user namespaces need is known to be there.
apiVersion: podfate.dev/v1alpha1
kind: NodePool
metadata:
  name: current
spec:
  count: 20
  node:
    metadata:
      labels: {kubernetes.io/os: linux, pool: current}
    status:
      allocatable: {cpu: "8", memory: 30Gi, pods: "110"}
      nodeInfo: {operatingSystem: linux, kubeletVersion: v1.34.3, kernelVersion: 6.8.0}
      runtimeHandlers: [{name: "", features: {userNamespaces: true}}]
  kubelet:
    clusterDNS: [10.96.0.10]
  facts:
    maxUserNamespaces: 63000
    idmapFilesystems: [ext4, overlay, tmpfs]
---
# Its runtime has no user namespaces.
apiVersion: podfate.dev/v1alpha1
kind: NodePool
metadata:
  name: legacy
spec:
  count: 6
  node:
    metadata:
      labels: {kubernetes.io/os: linux, pool: legacy}
    status:
      allocatable: {cpu: "8", memory: 30Gi, pods: "110"}
      nodeInfo: {operatingSystem: linux, kubeletVersion: v1.33.4, kernelVersion: 6.8.0}
      runtimeHandlers: [{name: "", features: {userNamespaces: false}}]
  kubelet:
    clusterDNS: [10.96.0.10]
  facts:
    maxUserNamespaces: 63000
    idmapFilesystems: [ext4, overlay, tmpfs]
---
# A pool that is still planned: nothing is known about its runtime or its hosts.
apiVersion: podfate.dev/v1alpha1
kind: NodePool
metadata:
  name: batch
spec:
  count: 0
  node:
    metadata:
      labels: {kubernetes.io/os: linux, pool: batch}
    status:
      allocatable: {cpu: "32", memory: 120Gi, pods: "110"}
      nodeInfo: {operatingSystem: linux, kubeletVersion: v1.34.3, kernelVersion: 6.8.0}
  kubelet:
    clusterDNS: [10.96.0.10]
