apiVersion: podfate.dev/v1alpha1
kind: ControlPlane
metadata: {name: cluster}
spec: {version: v1.34.3}
---
apiVersion: podfate.dev/v1alpha1
kind: NodePool
metadata: {name: known}
spec:
  count: 3
  node:
    metadata: {labels: {kubernetes.io/os: linux, pool: known}}
    status:
      allocatable: {cpu: "8", memory: 30Gi, pods: "110"}
      nodeInfo: {operatingSystem: linux, kubeletVersion: v1.34.3, kernelVersion: 6.8.0}
      runtimeHandlers: [{name: "", features: {userNamespaces: true}}]
  kubelet: {clusterDNS: [192.0.2.10], allowedUnsafeSysctls: [kernel.msgmax], cpuManagerPolicy: static}
---
apiVersion: podfate.dev/v1alpha1
kind: NodePool
metadata: {name: strict}
spec:
  count: 3
  node:
    metadata: {labels: {kubernetes.io/os: linux, pool: strict}}
    status:
      allocatable: {cpu: "8", memory: 30Gi, pods: "110"}
      nodeInfo: {operatingSystem: linux, kubeletVersion: v1.34.3, kernelVersion: 6.8.0}
      runtimeHandlers: [{name: "", features: {userNamespaces: false}}]
  kubelet: {clusterDNS: [192.0.2.10]}
