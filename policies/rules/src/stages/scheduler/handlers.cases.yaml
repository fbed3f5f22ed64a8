case: a scheduler or a gate that nothing is known to serve
node: {}
verdict: unknown
exits: 0
rows:
  - spec: "schedulerName: default-schedulr"
    findings: [{is: unknown scheduling-not-served, field: spec.schedulerName, says: default-schedulr, fix: "Did you mean default-scheduler?"}]
  - {spec: "schedulerName: volcano", findings: [{is: unknown scheduling-not-served, fact: schedulers}]}
  - spec: "schedulingGates: [{name: example.com/quota}]"
    findings: [{is: unknown scheduling-not-served, field: "spec.schedulingGates[0]", says: example.com/quota}]
  - {spec: "schedulerName: default-scheduler", verdict: runs}
  - {spec: "schedulerName: volcano", residents: {placed: {schedulerName: volcano}}, verdict: runs}
