case: a node selector that the named node does not match
spec: |
  nodeName: n1
  nodeSelector:
    arch: any
    disk: ssd  # <-
node: {labels: {arch: any, disk: hdd}}
outcome: rejected
findings: [{is: error node-affinity, field: spec.nodeSelector.disk, reason: NodeAffinity, fix: The node has disk=hdd}]
---
case: another node than the pod names
spec: "nodeName: n2"
nodes: {n1: {}, n2: {}}
run: explain --node n1
outcome: rejected
findings: [{is: error node-name, field: spec.nodeName, reason: NodeName, fix: change nodeName}]
