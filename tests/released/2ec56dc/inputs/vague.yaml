# Pools of which little is known.
apiVersion: podfate.dev/v1alpha1
kind: NodePool
metadata: {name: vague}
spec:
  node:
    metadata: {labels: {kubernetes.io/os: linux, pool: vague}}
    status:
      allocatable: {cpu: "8", memory: 30Gi, pods: "110"}
      nodeInfo: {operatingSystem: linux, kubeletVersion: v1.34.3, kernelVersion: 6.8.0}
---
apiVersion: podfate.dev/v1alpha1
kind: NodePool
metadata: {name: enterprise}
spec:
  node:
    metadata: {labels: {kubernetes.io/os: linux, pool: enterprise}}
    status:
      allocatable: {cpu: "8", memory: 30Gi, pods: "110"}
      nodeInfo: {operatingSystem: linux, kubeletVersion: v1.34.3, kernelVersion: 5.14.0-570.el9.x86_64}
      runtimeHandlers: [{name: "", features: {userNamespaces: true}}]
---
apiVersion: podfate.dev/v1alpha1
kind: Inventory
metadata: {name: cluster}
spec: {complete: [{kind: ConfigMap, namespace: listed}]}
