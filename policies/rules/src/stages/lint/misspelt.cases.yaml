case: a near miss is a warning, and a field that is merely new is none
rows:
  - {spec: "hostuser: false", verdict: degraded, findings: [{is: warning misspelt-field, field: spec.hostuser, fix: "Did you mean `hostUsers`?"}]}
  - spec: "securityContext: {privileged: true}"
    findings: [{is: warning misspelt-field, field: spec.securityContext.privileged, fix: each container's securityContext}]
  - {spec: "fieldOfALaterRelease: true", verdict: runs}
