# Which nodes are judged as one, and which pools a pod reaches.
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
---
case: a selector may pick one member of a pool
spec: "nodeSelector: {kubernetes.io/hostname: <node>}"
nodes: {node-a: {}, node-b: {}}
rows:
  - {each: {node: node-b}, outcome: {linux: runs}}
  - {each: {node: node-c}, findings: [{is: warning unschedulable, field: 'spec.nodeSelector["kubernetes.io/hostname"]'}]}
---
case: the scheduler decides which pools count
pools:
  large: {labels: {generation: "7"}, status: {capacity: {cpu: "32"}}}
  reserved: {labels: {generation: "7", team: db}, taints: [{key: team, value: db, effect: NoSchedule}]}
  small: {labels: {generation: "5"}, taints: [{key: old, effect: PreferNoSchedule}]}
rows:
  - {outcome: {large: runs, small: runs}}
  - {spec: "tolerations: [{key: team, value: db}]", outcome: {large: runs, reserved: runs, small: runs}}
  - {spec: "containers: [{name: app, image: app, resources: {requests: {cpu: 8}}}]", outcome: {large: runs}}
  - spec: |
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: generation, operator: Lt, values: ["6"]}]}]
    outcome: {small: runs}
  - spec: "nodeSelector: {team: db}  # <-\ntolerations: []  # <- taint\n"
    verdict: unschedulable
    findings:
      - {is: warning unschedulable, field: spec.nodeSelector.team, reason: FailedScheduling, says: "large, small", fix: labels that a pool has}
      - {is: warning unschedulable, field: spec.tolerations, at: taint, says: "team=db:NoSchedule: reserved", fix: Tolerate the taint}
---
case: a certain failure on one pool outranks an unknown on another
spec: "securityContext: {appArmorProfile: {type: RuntimeDefault}}"
pools: {has: {facts: {appArmor: true}}, lacks: {facts: {appArmor: false}}, unsaid: {}}
verdict: fails-somewhere
outcome: {has: runs, lacks: rejected, unsaid: unknown}
findings: [{is: error apparmor-unenforceable, pools: [lacks]}, {is: unknown apparmor-unenforceable, pools: [unsaid]}]
