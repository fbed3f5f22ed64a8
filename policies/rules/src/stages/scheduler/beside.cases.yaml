case: DaemonSets take room on every node, whatever an autoscaler adds
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    strategy: {type: Recreate}
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {priorityClassName: "<class>", containers: [{name: app, image: app, resources: {requests: {cpu: <cpu>}}}]}  # <-
pools: {a: {labels: {disk: ssd}}}
objects: [{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: logs}, spec: {selector: {matchLabels: {app: logs}}, template: {metadata: {labels: {app: logs}}, spec: {nodeSelector: {disk: <disk>}, containers: [{name: app, image: logs, resources: {requests: {cpu: 700m}}}]}}}}]
each: {cpu: 3500m, disk: ssd, class: ""}
rows:
  - verdict: unschedulable
    findings: [{is: warning unschedulable, says: too little cpu is left beside the DaemonSets, fix: at most 3300m}]
  - {each: {cpu: 3300m}, verdict: runs}
  - {each: {disk: hdd}, verdict: runs}
  # It preempts them.
  - {each: {class: system-node-critical}, verdict: runs}
---
case: a DaemonSet holds a host port on every node
manifest: |
  apiVersion: apps/v1
  kind: <kind>
  metadata: {name: web}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 80, protocol: <protocol>}]}]}  # <-
objects: [{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: proxy}, spec: {selector: {matchLabels: {app: proxy}}, template: {metadata: {labels: {app: proxy}}, spec: {containers: [{name: app, image: proxy, ports: [{containerPort: 80, hostPort: 80}]}]}}}}]
each: {kind: [Deployment, DaemonSet]}
rows:
  - {each: {protocol: TCP}, verdict: unschedulable, findings: [{is: warning unschedulable, says: DaemonSet default/proxy holds host port 80}]}
  - {each: {protocol: UDP}, verdict: runs}
---
case: a running workload holds a port on nodes that the scheduler chose
manifest: |
  apiVersion: apps/v1
  kind: <kind>
  metadata: {name: web}
  spec:
    replicas: <replicas>
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 80}]}]}  # <-
nodes: {a: {}, b: {}, c: {}}
objects: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: proxy}, spec: {replicas: 2, selector: {matchLabels: {app: proxy}}, template: {metadata: {labels: {app: proxy}}, spec: {containers: [{name: app, image: proxy, ports: [{containerPort: 80, hostPort: 80}]}]}}}}]
run: check --complete
each: {kind: StatefulSet}
rows:
  - each: {replicas: 2}
    answer: {workloads.0.change: new}
    findings: [{is: warning unschedulable, says: "room for 1 of 2 replicas: Deployment default/proxy holds host port 80"}]
  - {each: {replicas: 1}, verdict: runs}
---
case: a DaemonSet's pod waits where a running workload holds its port
kind: DaemonSet
spec: "containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 80}]}]"
nodes: {a: {}, b: {}}
objects: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: proxy}, spec: {selector: {matchLabels: {app: proxy}}, template: {metadata: {labels: {app: proxy}}, spec: {nodeSelector: <selector>, containers: [{name: app, image: proxy, ports: [{containerPort: 80, hostPort: <port>}]}]}}}}]
rows:
  - {each: {port: 80, selector: [{}, {kubernetes.io/hostname: a}]}, findings: [{is: error daemon-pod-pending, says: Deployment default/proxy holds}]}
  - {each: {port: 81, selector: {}}, verdict: runs}
---
case: a neighbour's anti-affinity holds too
manifest: |
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: web}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: app, image: app}]}  # <-
nodes: {a: {labels: {zone: x}}, b: {labels: {zone: <zone>}}}
objects: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: db}, spec: {selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: db}], affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: web}}}]}}}}}}]
run: check --complete
rows:
  - {each: {zone: x}, findings: [{is: warning unschedulable, says: the anti-affinity of Deployment default/db keeps it away}]}
  - {each: {zone: z}, verdict: runs}
