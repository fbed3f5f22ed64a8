case: an unknown field is refused, unless Helm applies it
call: check
kind: Deployment
spec: "containers: [{name: app, image: app, healthCheck: {path: /}}]"
rows:
  - each: {applier: [kubectl, server-side]}
    request: {release: {appliedBy: <applier>}}
    verdict: fails
    stage: api-server
    findings: [{is: error unknown-field, field: "spec.template.spec.containers[0].healthCheck", fix: Remove it}]
  - {request: {release: {appliedBy: helm}}, verdict: degraded, findings: [{is: warning unknown-field, effect: drop it}]}
  - {kind: Pod, running: true, verdict: runs}
---
case: a field of a later Kubernetes
spec: "hostnameOverride: web"
rows:
  - api: {version: v1.33.4}
    node: {version: v1.33.4}
    findings: [{is: error unknown-field, fix: "upgrade the control plane to 1.34"}, {is: warning field-dropped}]
  - {node: {version: v1.33.4}, findings: [{is: warning field-dropped}]}
  - {api: {version: v1.35.0}, node: {version: v1.35.0}, verdict: runs}
---
case: the keys of a workload itself
manifest: |
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: web}
  <top>
  spec:
    schedule: "@daily"
    <cron>
    jobTemplate:
      metadata: {name: web}
      spec:
        <job>
        template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}
each: {top: "status: {}", cron: "suspend: false", job: "backoffLimit: 1"}
rows:
  - verdict: runs
  - {each: {top: "sops: {version: 3.9.0}"}, verdict: runs}
  - {each: {top: "labels: {}"}, findings: [{is: error unknown-field, says: '"labels"'}]}
  - {each: {cron: "backoffLimit: 1"}, findings: [{is: error unknown-field, says: '"spec.backoffLimit"'}]}
  - {each: {job: "replicas: 1"}, findings: [{is: error unknown-field, says: '"spec.jobTemplate.spec.replicas"'}]}
---
case: an object that pods refer to
manifest: "{apiVersion: v1, kind: <kind>, metadata: {name: db}, <key>: {password: a}}"
run: check --allow-empty
rows:
  - {each: {kind: ConfigMap, key: spec}, verdict: fails, exits: 1, findings: [{is: error unknown-field, says: '"spec"', effect: do without}]}
  - {each: {kind: Secret, key: stringdata}, findings: [{is: error misspelt-field, fix: stringData}]}
  - {each: {kind: Secret, key: part-of-a-value}, findings: [{is: error unknown-field, field: "", says: unknown field in a Secret}]}
  - {each: {kind: Secret, key: [stringData, sops]}, answer: {workloads: []}}
