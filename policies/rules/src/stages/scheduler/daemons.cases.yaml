case: a DaemonSet that is too large for some nodes
kind: DaemonSet
spec: "containers: [{name: app, image: app, resources: {requests: {cpu: <cpu>}}}]"
pools: {large: {status: {capacity: {cpu: "16"}}}, small: {}}
each: {cpu: 8}
rows:
  - verdict: fails-somewhere
    exits: 1
    stage: {large: null, small: scheduler}
    findings: [{is: error daemon-pod-pending, field: "spec.template.spec.containers[0].resources.requests.cpu", pools: [small], fix: at most 4}]
  - {each: {cpu: 4}, verdict: runs}
  - {kind: Deployment, outcome: {large: runs}}
  - {pools: {small: {taints: [{key: db, effect: NoSchedule}]}}, outcome: {large: runs}}
  - {each: {cpu: 32}, verdict: unschedulable, exits: 1, findings: [{is: warning unschedulable}]}
