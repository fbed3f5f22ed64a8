# What the stand-in API server answers, by path. It has the node `a` besides.
/api/v1/namespaces/shop/pods/web:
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
/api/v1/namespaces/shop/pods/waiting:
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
