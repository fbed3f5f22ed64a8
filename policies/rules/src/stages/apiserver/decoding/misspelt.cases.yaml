case: a near miss that kubectl is refused
spec: "hostuser: false"
exits: 1
stage: api-server
findings: [{is: error misspelt-field, field: spec.hostuser, fix: "Did you mean `hostUsers`?"}]
---
case: a near miss that Helm lets the server drop
manifest: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web, labels: {app.kubernetes.io/managed-by: Helm}}
  spec:
    <setting>  # <-
    containers: [{name: app, image: app}]
verdict: degraded
rows:
  - {each: {setting: "hostuser: false"}, findings: [{is: warning misspelt-field, field: spec.hostuser, fix: "Did you mean `hostUsers`?"}]}
  - each: {setting: "securityContext: {privileged: true}"}
    findings: [{is: warning misspelt-field, field: spec.securityContext.privileged, fix: each container's securityContext}]
---
case: where the schema is not known, only a near miss is reported
rows:
  - {kind: Rollout, spec: "hostuser: false", findings: [{is: warning misspelt-field}]}
  - {kind: Rollout, spec: "fieldOfItsOwn: true", verdict: runs}
  - {api: {version: v1.45.0}, node: {version: v1.45.0}, spec: "hostuser: false", findings: [{is: warning misspelt-field}]}
  - {api: {version: v1.45.0}, node: {version: v1.45.0}, spec: "fieldOfALaterRelease: true", verdict: runs}
