case: only NoExecute taints stop a pod that names its node
spec: |
  nodeName: n1
  tolerations: [{key: other, operator: Exists}]  # <-
rows:
  - {node: {taints: [{key: team, value: db, effect: NoSchedule}]}, verdict: runs}
  - node: {taints: [{key: team, value: db, effect: NoExecute}]}
    outcome: rejected
    findings: [{is: error taint-not-tolerated, field: spec.tolerations, reason: TaintToleration, fix: "Tolerate team=db:NoExecute"}]
---
case: a comparison needs the kubelet's own gate, whoever picks the node
spec: "tolerations: [{key: tier, operator: Gt, value: '5'}]"
api: {version: v1.36.3, featureGates: &gate {TaintTolerationComparisonOperators: true}}
node: {version: v1.36.3, taints: [{key: tier, value: "6", effect: <effect>}]}
rows:
  - {each: {effect: NoExecute}, outcome: rejected, findings: [{is: error taint-not-tolerated, fix: without Gt or Lt}]}
  - {each: {effect: NoExecute}, node: {kubelet: {featureGates: *gate}}, verdict: runs}
  - {each: {effect: NoSchedule}, verdict: runs}
