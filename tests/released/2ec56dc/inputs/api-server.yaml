# What the stand-in API server answers, by path. It has the node `a` besides.
/api/v1/namespaces/shop/pods/web: &web
  apiVersion: v1
  kind: Pod
  metadata: {name: web, namespace: shop, uid: "1"}
  spec:
    nodeName: a
    containers: [{name: app, image: "app:1", envFrom: [{configMapRef: {name: absent}}]}]
  status:
    phase: Pending
    containerStatuses:
      - {name: app, state: {waiting: {reason: CreateContainerConfigError, message: configmap "absent" not found}}}
/api/v1/namespaces/shop/pods/waiting: &waiting
  apiVersion: v1
  kind: Pod
  metadata: {name: waiting, namespace: shop, uid: "2"}
  spec:
    nodeSelector: {pool: absent}
    containers: [{name: app, image: "app:1"}]
  status:
    phase: Pending
    conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: 0/1 nodes are available}]
/api/v1/namespaces/shop/events:
  kind: EventList
  metadata: {}
  items:
    - type: Warning
      reason: Failed
      message: 'Error: configmap "absent" not found'
      count: 2
      lastTimestamp: "2026-01-31T12:00:00Z"
      involvedObject: {uid: "1"}
/apis/node.k8s.io/v1/runtimeclasses:
  kind: RuntimeClassList
  metadata: {}
  items: [{metadata: {name: vm}, handler: kata, overhead: {podFixed: {memory: 120Mi}}}]
/apis/scheduling.k8s.io/v1/priorityclasses:
  kind: PriorityClassList
  metadata: {}
  items: [{metadata: {name: high}, value: 1000}]
/apis/podfate.dev/v1alpha1: {kind: APIResourceList}
/apis/podfate.dev/v1alpha1/nodefacts:
  kind: NodeFactsList
  metadata: {}
  items: [{metadata: {name: a}, spec: {appArmor: true, maxUserNamespaces: 15000, images: {"web:1": {uid: 1000}}}}]
/api/v1/namespaces/shop: {apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {pod-security.kubernetes.io/enforce: baseline}}}
/api/v1/namespaces/shop/configmaps:
  kind: ConfigMapList
  metadata: {}
  items: [{metadata: {name: settings, namespace: shop}, data: {mode: fast}}]
/api/v1/namespaces/shop/secrets:
  kind: SecretList
  metadata: {}
  items: [{metadata: {name: login, namespace: shop}, data: {password: eA==}}]
/api/v1/namespaces/shop/serviceaccounts:
  kind: ServiceAccountList
  metadata: {}
  items: [{metadata: {name: web, namespace: shop}, automountServiceAccountToken: false}]
/api/v1/namespaces/shop/limitranges:
  kind: LimitRangeList
  metadata: {}
  items: [{metadata: {name: limits, namespace: shop}, spec: {limits: [{type: Container, default: {memory: 256Mi}, max: {memory: 1Gi}}]}}]
/api/v1/namespaces/shop/resourcequotas:
  kind: ResourceQuotaList
  metadata: {}
  items: [{metadata: {name: quota, namespace: shop}, spec: {hard: {pods: "20"}}}]
/api/v1/namespaces/shop/persistentvolumeclaims:
  kind: PersistentVolumeClaimList
  metadata: {}
  items: [{metadata: {name: data, namespace: shop}, spec: {accessModes: [ReadWriteOnce], storageClassName: fast}}]
/apis/storage.k8s.io/v1/storageclasses:
  kind: StorageClassList
  metadata: {}
  items: [{metadata: {name: fast}, provisioner: csi.example, volumeBindingMode: WaitForFirstConsumer}]
/apis/apps/v1/namespaces/shop/deployments: &deployments
  kind: DeploymentList
  metadata: {}
  items:
    - metadata: {name: api, namespace: shop, uid: "3"}
      spec:
        selector: {matchLabels: {app: api}}
        template:
          metadata: {labels: {app: api}}
          spec: {containers: [{name: app, image: "app:1"}], securityContext: {sysctls: [{name: net.core.somaxconn, value: "1"}]}}
      status: {conditions: [{type: ReplicaFailure, status: "True", message: exceeded quota}]}
/apis/apps/v1/deployments: *deployments
/api/v1/namespaces/shop/pods: &pods
  kind: PodList
  metadata: {}
  items: [*web, *waiting]
/api/v1/pods: *pods
