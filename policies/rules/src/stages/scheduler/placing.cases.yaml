case: replicas that fit each constraint, but not all together
manifest: |
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: web}
  spec:
    replicas: <replicas>
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: app, image: app}], affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: rack, labelSelector: {matchLabels: {app: web}}}]}}, topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]}  # <-
nodes:
  a1: {labels: {zone: a, rack: r1}}
  b1: {labels: {zone: b, rack: r2}}
  b2: {labels: {zone: b, rack: r3}}
  b3: {labels: {zone: b, rack: r4}}
rows:
  - {each: {replicas: 4}, run: check --complete, verdict: unschedulable, findings: [{is: warning unschedulable, says: room for 3 of 4 replicas}]}
  - {each: {replicas: 4}, findings: [{is: warning too-few-nodes}]}
  - {each: {replicas: 3}, run: check --complete, verdict: runs}
