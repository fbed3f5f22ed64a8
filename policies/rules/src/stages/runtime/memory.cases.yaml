case: a memory limit in the wrong unit
spec: "containers: [{name: app, image: app, resources: {limits: {memory: '<limit>'}}}]"
rows:
  - each: {limit: [512m, "512", 16Ki]}
    outcome: runs
    verdict: fails
    findings: [{is: error memory-limit-too-low, field: "spec.containers[0].resources.limits.memory", fix: Mi or Gi}]
  - {each: {limit: ["0", 512M, 4Mi]}, verdict: runs}
