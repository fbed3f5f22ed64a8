case: what the API server has against the workload itself
manifest: |
  apiVersion: <version>  # <- version
  kind: Deployment
  metadata: {name: web}
  spec:
    selector: {matchLabels: {app: web}}
    <outer>: {}  # <- outer
    template:
      metadata:
        labels: {app: <label>}  # <- labels
      spec:
        restartPolicy: <policy>  # <-
        containers: [{name: app, image: app}]
each: {version: apps/v1, label: web, policy: Always, outer: strategy}
rows:
  - {verdict: runs}
  - each: {policy: Never}
    outcome: invalid
    findings: [{is: error invalid-workload, field: spec.template.spec.restartPolicy, fix: "Remove restartPolicy, or use a Job"}]
  - {each: {label: db}, findings: [{is: error invalid-workload, field: spec.template.metadata.labels, at: labels, fix: every label}]}
  - {each: {version: extensions/v1beta1}, findings: [{is: error invalid-workload, field: apiVersion, at: version, fix: Use apiVersion apps/v1}]}
  - {each: {outer: securityContext}, findings: [{is: error misspelt-field, field: spec.securityContext, at: outer, fix: to spec.template.spec}]}
---
case: what the API server has against a CronJob
manifest: |
  apiVersion: batch/v1
  kind: CronJob
  metadata:
    name: <name>  # <-
  spec:
    schedule: "@daily"
    jobTemplate:
      spec:
        template:
          spec:
            restartPolicy: "<policy>"  # <- policy
            containers: [{name: app, image: app}]
each: {name: a23456789-123456789-123456789-123456789-123456789-12, policy: OnFailure}
rows:
  - {verdict: runs}
  - each: {name: a23456789-123456789-123456789-123456789-123456789-123}
    findings: [{is: error invalid-workload, field: metadata.name, says: no more than 52 characters, fix: Shorten}]
  - each: {policy: ["", Always]}
    findings:
      - is: error invalid-workload
        field: spec.jobTemplate.spec.template.spec.restartPolicy
        at: policy
        says: 'Required value: valid values: "OnFailure", "Never"'
        fix: OnFailure or Never
