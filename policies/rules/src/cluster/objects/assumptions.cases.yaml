case: what was assumed is said in verbose output only
spec: "containers: [{name: app, image: app, envFrom: [{secretRef: {name: keys}}]}]"
verdict: runs
rows:
  - {answer: {workloads.0.pools.0.findings: []}}
  - run: check --verbose
    findings: [{is: note assumed-to-exist, field: "spec.containers[0].envFrom[0]", says: Secret "keys", fix: --complete}]
