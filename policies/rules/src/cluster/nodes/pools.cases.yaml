case: like nodes are one pool
nodes:
  node-a: {labels: {eks.amazonaws.com/nodegroup: general}}
  node-b: {labels: {eks.amazonaws.com/nodegroup: general}}
answer: {pools: [{name: general, count: 2}]}
rows:
  - nodes: {node-b: {status: {capacity: {memory: 8100Mi}, addresses: [{type: InternalIP, address: 192.0.2.2}]}}}
  - nodes: {node-b: {status: {conditions: [{type: DiskPressure, status: "True"}], images: [{names: [app]}]}}}
  - nodes: {node-b: {taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]}}
  - {nodes: {node-b: {version: v1.33.4}}, answer: {pools: [{name: general-1.33.4}, {name: general-1.34.3}]}}
  - nodes: {node-a: {labels: {topology.kubernetes.io/zone: a}}, node-b: {labels: {topology.kubernetes.io/zone: b}}}
    answer: {pools: [{name: general-a}, {name: general-b}]}
  - each:
      unlike:
        - {status: {capacity: {memory: 16Gi}}}
        - {taints: [{key: team, effect: NoSchedule}]}
        - {kubelet: {allowedUnsafeSysctls: [net.*]}}
        - {facts: {appArmor: true}}
        - {kernel: 5.15.0}
    nodes: {node-b: <unlike>}
    answer: {pools: [{count: 1}, {count: 1}]}
---
case: a pod that names a node gets that node's answer, and any other its pool's
spec: "nodeName: '<node>'"
nodes: {node-a: {}, node-b: {status: {conditions: [{type: DiskPressure, status: "True"}]}}}
rows:
  - {each: {node: ["", node-a]}, outcome: {linux: runs}}
  - {each: {node: node-b}, outcome: {linux: rejected}, findings: [{is: error node-pressure}]}
  - {each: {node: node-c}, verdict: unschedulable, findings: [{is: warning unschedulable, field: spec.nodeName, fix: Name a node that exists}]}
