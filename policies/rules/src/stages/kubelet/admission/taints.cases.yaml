case: only NoExecute taints stop a pod that names its node
spec: |
  nodeName: n1
  tolerations: [{key: other, operator: Exists}]  # <-
rows:
  - {node: {taints: [{key: team, value: db, effect: NoSchedule}]}, verdict: runs}
  - node: {taints: [{key: team, value: db, effect: NoExecute}]}
    outcome: rejected
    findings: [{is: error taint-not-tolerated, field: spec.tolerations, reason: TaintToleration, fix: "Tolerate team=db:NoExecute"}]
