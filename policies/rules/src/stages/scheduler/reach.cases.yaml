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
      - {is: warning unschedulable, field: spec.nodeSelector.team, reason: FailedScheduling, says: "large, small", fix: No pool has the label team}
      - {is: warning unschedulable, field: spec.tolerations, at: taint, says: "team=db:NoSchedule: reserved", fix: Tolerate the taint}
