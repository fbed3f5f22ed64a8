case: replicas against the number of nodes
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: <replicas>
    strategy: {type: Recreate}
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {<pod>}  # <-
objects:
  - {apiVersion: podfate.dev/v1alpha1, kind: NodePool, metadata: {name: a}, spec: {count: 2, maxCount: <most>, node: {status: {allocatable: {cpu: 4}}}}}
each:
  most: null
  pod:
    - "containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 80}]}]"
    - "containers: [{name: app, image: app, resources: {requests: {cpu: 3}}}]"
    - "containers: [{name: app, image: app}], affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}}"
rows:
  - {each: {replicas: 2}, run: check --complete, verdict: runs}
  - {each: {replicas: 3}, verdict: degraded, findings: [{is: warning too-few-nodes, says: room for 2 of 3 replicas}]}
  - {each: {replicas: 3}, run: check --complete, verdict: unschedulable, starts: false, stage: scheduler, findings: [{is: warning unschedulable}]}
  - {each: {replicas: 3, most: 3}, verdict: runs}
  - {each: {replicas: 4, most: 3}, verdict: unschedulable, findings: [{is: warning unschedulable, says: room for 3 of 4}]}
---
case: anti-affinity by zone
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: <replicas>
    strategy: {type: Recreate}
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: app, image: app}], affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: <key>, labelSelector: {matchLabels: {app: <app>}}}]}}}  # <-
nodes: {a1: {labels: {zone: a}}, a2: {labels: {zone: a}}, b1: {labels: {zone: b}}}
each: {replicas: 3, key: zone, app: web}
rows:
  - findings: [{is: warning too-few-nodes, field: "spec.template.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0]", fix: relax}]
  - {each: {replicas: 2}, verdict: runs}
  - {each: {app: other}, verdict: runs}
  # Nodes without the label are in no domain.
  - {each: {key: rack}, verdict: runs}
---
case: a spread that counts a node that the pod cannot use
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: <replicas>
    strategy: {type: Recreate}
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: app, image: app}], topologySpreadConstraints: [{maxSkew: 1, whenUnsatisfiable: <when>, labelSelector: {matchLabels: {app: web}}, <rest>}]}  # <-
nodes: {control: {taints: [{key: control, effect: NoSchedule}]}, w1: {}, w2: {}}
each: {replicas: 3, when: DoNotSchedule, rest: "topologyKey: kubernetes.io/hostname"}
rows:
  - findings: [{is: warning too-few-nodes, says: it counts nodes that the pod cannot use}]
  - {each: {replicas: 2}, verdict: runs}
  - {each: {when: ScheduleAnyway}, verdict: runs}
  - {each: {rest: "topologyKey: kubernetes.io/hostname, nodeTaintsPolicy: Honor"}, verdict: runs}
  - each: {rest: "topologyKey: kubernetes.io/hostname, nodeTaintsPolicy: Honor, minDomains: 3"}
    findings: [{is: warning too-few-nodes, says: only 2 of the minDomains}]
  - each: {rest: "topologyKey: zone"}
    verdict: unschedulable
    findings: [{is: warning unschedulable, says: without the topology label zone}]
