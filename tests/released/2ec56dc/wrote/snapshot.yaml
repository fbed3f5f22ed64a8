# Written by `podfate snapshot` with policy sha256:6ac7713347cb112ef6f1180d7f215fa0ccde12a135c722ef95a2cfe592526322
---
apiVersion: podfate.dev/v1alpha1
kind: ControlPlane
metadata:
  name: cluster
spec:
  featureGates:
    UserNamespacesSupport: false
  version: v1.34.3
---
apiVersion: podfate.dev/v1alpha1
kind: NodePool
metadata:
  name: a
spec:
  count: 1
  facts:
    appArmor: true
    cgroupVersion: 2
    featureGates:
      UserNamespacesSupport: false
    images:
      web:1:
        uid: 1000
    maxUserNamespaces: 15000
  kubelet:
    clusterDNS:
    - "10.0.0.10"
    maxPods: 58
  node:
    metadata:
      labels:
        kubernetes.io/os: linux
        spot: "no"
    status:
      allocatable:
        cpu: "4"
        memory: 16Gi
        pods: "58"
      nodeInfo:
        kubeletVersion: v1.34.3
        operatingSystem: linux
  nodes:
  - a
---
apiVersion: node.k8s.io/v1
handler: kata
kind: RuntimeClass
metadata:
  name: vm
overhead:
  podFixed:
    memory: 120Mi
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: high
value: 1000
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: fast
provisioner: csi.example
volumeBindingMode: WaitForFirstConsumer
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
