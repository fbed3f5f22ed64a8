case: seccomp
rows:
  - spec: "securityContext: {seccompProfile: {type: Localhost, localhostProfile: ''}}"
    outcome: container-error
    findings: [{is: error seccomp-profile-unnamed, field: spec.securityContext.seccompProfile.localhostProfile, fix: Name the profile}]
  - spec: "containers: [{name: app, image: app, securityContext: {privileged: true, seccompProfile: {type: RuntimeDefault}}}]"
    verdict: degraded
    findings: [{is: warning privileged-overrides-profile, field: "spec.containers[0].securityContext.seccompProfile", fix: Remove privileged}]
