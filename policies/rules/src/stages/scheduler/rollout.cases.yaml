case: an update waits for the host port of its old pods
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 2
    strategy: <strategy>
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: app, image: "<image>", ports: [{containerPort: 80, hostPort: 80}]}]}  # <-
nodes: {a: {}, b: {}}
objects: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 2, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "app:1", ports: [{containerPort: 80, hostPort: 80}]}]}}}}]
run: check --complete
each: {image: "app:2", strategy: "{}"}
rows:
  - verdict: fails
    stage: scheduler
    answer: {workloads.0.change: updated}
    findings:
      - {is: error rollout-hangs, field: "spec.template.spec.containers[0].ports[0]", says: the old pod holds host port 80, fix: "maxUnavailable: 1"}
  - {run: check, findings: [{is: warning rollout-hangs, effect: unless a pool grows}]}
  - {each: {image: "app:1"}, answer: {workloads.0.change: unchanged}, findings: [{is: warning rollout-hangs, effect: the next change}]}
  - {each: {strategy: ["{type: Recreate}", "{rollingUpdate: {maxUnavailable: 1}}", "{rollingUpdate: {maxUnavailable: 50%}}"]}, verdict: runs}
  - {each: {strategy: "{rollingUpdate: {maxUnavailable: 49%}}"}, findings: [{is: error rollout-hangs}]}
  - {nodes: {c: {}}, verdict: runs}
---
case: anti-affinity to the old pod, unless it is by revision
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: app, image: "app:2"}], affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}, matchLabelKeys: <keys>}]}}}  # <-
node: {}
objects: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "app:1"}]}}}}]
run: check --complete
rows:
  - {each: {keys: "[]"}, findings: [{is: error rollout-hangs, says: anti-affinity keeps it from the old pod, fix: Recreate}]}
  - {each: {keys: "[pod-template-hash]"}, verdict: runs}
---
case: no room beside the old pod and a neighbour
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: app, image: "app:2", resources: {requests: {cpu: 1500m}}}]}  # <-
node: {}
objects:
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "app:1", resources: {requests: {cpu: 1500m}}}]}}}}
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: db}, spec: {selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: db, resources: {requests: {cpu: <cpu>}}}]}}}}
run: check --complete
rows:
  - {each: {cpu: 1100m}, findings: [{is: error rollout-hangs, says: too little cpu is left beside the old pods}]}
  - {each: {cpu: 1000m}, verdict: runs}
---
case: a DaemonSet that surges needs its port twice on one node
manifest: |
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: web}
  spec:
    updateStrategy: {rollingUpdate: <update>}
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: app, image: "app:2", ports: [{containerPort: 80, hostPort: 80}]}]}  # <-
each: {update: "{maxSurge: 1, maxUnavailable: 0}"}
rows:
  - {answer: {workloads.0.change: null}, findings: [{is: warning rollout-hangs, fix: "maxSurge: 0"}]}
  - objects: [{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "app:1", ports: [{containerPort: 80, hostPort: 80}]}]}}}}]
    findings: [{is: error rollout-hangs}]
  - {each: {update: "{maxUnavailable: 1}"}, verdict: runs}
