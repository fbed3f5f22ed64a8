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
apiVersion: v1
kind: Namespace
metadata:
  labels:
    pod-security.kubernetes.io/enforce: baseline
  name: shop
---
apiVersion: v1
kind: LimitRange
metadata:
  name: limits
  namespace: shop
spec:
  limits:
  - default:
      memory: 256Mi
    max:
      memory: 1Gi
    type: Container
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: quota
  namespace: shop
spec:
  hard:
    pods: "20"
---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  name: web
  namespace: shop
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
  namespace: shop
spec:
  accessModes:
  - ReadWriteOnce
  storageClassName: fast
---
apiVersion: v1
data:
  mode: ""
kind: ConfigMap
metadata:
  annotations:
    podfate.dev/keys-only: "true"
  name: settings
  namespace: shop
---
apiVersion: v1
data:
  password: ""
kind: Secret
metadata:
  annotations:
    podfate.dev/keys-only: "true"
  name: login
  namespace: shop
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
  - kind: LimitRange
    namespace: shop
  - kind: ResourceQuota
    namespace: shop
  - kind: ServiceAccount
    namespace: shop
  - kind: PersistentVolumeClaim
    namespace: shop
  - kind: ConfigMap
    namespace: shop
  - kind: Secret
    namespace: shop
  - kind: PersistentVolume
    namespace: shop
