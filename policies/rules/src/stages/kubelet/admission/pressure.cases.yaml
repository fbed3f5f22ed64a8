case: pressure
spec: |
  nodeName: n1  # <-
  priorityClassName: "<class>"
  containers: [{name: app, image: app, resources: {requests: {cpu: "<cpu>"}}}]
each: {class: "", cpu: "0", condition: MemoryPressure}
node: {status: {conditions: [{type: <condition>, status: "True"}]}}
rows:
  - outcome: rejected
    findings: [{is: error node-pressure, field: spec.nodeName, reason: Evicted, says: "[MemoryPressure]", fix: CPU or memory request}]
  - {each: {cpu: 10m}, verdict: runs}
  - each: {cpu: 10m, condition: [DiskPressure, PIDPressure]}
    findings: [{is: error node-pressure, says: "[<condition>]", fix: A toleration does not help}]
  - {each: {class: system-cluster-critical, condition: DiskPressure}, verdict: runs}
---
case: a node that is shutting down
spec: "nodeName: n1"
node: {status: {conditions: [{type: Ready, status: "False", message: node is shutting down}]}}
outcome: rejected
findings: [{is: error node-shutdown, field: spec.nodeName, reason: NodeShutdown, fix: another node}]
