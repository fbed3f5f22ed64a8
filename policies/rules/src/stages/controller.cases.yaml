case: generated names
run: explain --namespace shop
answer: {sandbox.config.metadata: {name: <name>, namespace: shop}}
rows:
  - {kind: Deployment, each: {name: web-xxxxxxxxxx-xxxxx}, answer: {sandbox.config.labels: {app: web, pod-template-hash: xxxxxxxxxx}}}
  - {kind: Rollout, each: {name: web-xxxxxxxxxx-xxxxx}}
  - {kind: <kind>, each: {kind: [ReplicaSet, ReplicationController, DaemonSet, Job], name: web-xxxxx}}
  - {kind: DeploymentConfig, each: {name: web-1-xxxxx}}
  - {kind: CronJob, each: {name: web-00000000-xxxxx}, answer: {sandbox.config.labels: {job-name: web-00000000}}}
  - {kind: StatefulSet, each: {name: web-0}}
  - manifest: "{apiVersion: v1, kind: Pod, metadata: {generateName: <sixty>}, spec: {containers: [{name: a, image: a}]}}"
    each:
      sixty: a23456789-123456789-123456789-123456789-123456789-123456789-
      name: a23456789-123456789-123456789-123456789-123456789-12345678xxxxx
---
case: a DaemonSet's pods tolerate a node's conditions
spec: "nodeName: n1"
node: {status: {conditions: [{type: MemoryPressure, status: "True"}]}}
rows:
  - {kind: DaemonSet, verdict: runs}
  - {kind: Deployment, findings: [{is: error node-pressure}]}
  - {kind: DaemonSet, node: {status: {conditions: [{type: DiskPressure, status: "True"}]}}, findings: [{is: error node-pressure}]}
---
case: a DaemonSet does not tolerate a pool's own taint
kind: DaemonSet
pools: {general: {}, gpu: {taints: [{key: gpu, effect: NoSchedule}]}}
rows:
  - {outcome: {general: runs}}
  - {spec: "tolerations: [{operator: Exists}]", outcome: {general: runs, gpu: runs}}
---
case: a DeploymentConfig's trigger fills in a blank image
kind: DeploymentConfig
spec: "containers: [{name: app, image: ' '}]"
verdict: runs
