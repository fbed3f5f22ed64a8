case: runAsUser 0 is blamed where it is written
spec: |
  securityContext:
    runAsNonRoot: true
    runAsUser: 0  # <-
  containers:
    - {name: fine, image: app, securityContext: {runAsUser: 1000}}
    - {name: app, image: app}
run: explain
outcome: container-error
answer: {containers.fine.linux.securityContext.runAsUser.value: "1000", containers.app: null, containerErrors.app.reason: CreateContainerConfigError}
findings: [{is: error run-as-non-root, field: spec.securityContext.runAsUser, says: "container: app", fix: other than 0}]
