case: an account is missing only if the input can show that
kind: Job
spec: |
  serviceAccountName: scanner  # <-
each:
  other: [{apiVersion: v1, kind: ServiceAccount, metadata: {name: release-scanner}}]
  namespace: [{apiVersion: v1, kind: Namespace, metadata: {name: default}}]
rows:
  - {objects: [<other>, <namespace>], verdict: runs}
  - {objects: [<other>], run: check --complete, verdict: runs}
  - objects: [<other>, <namespace>]
    run: check --complete
    stage: controller
    findings:
      - is: error service-account-refused
        field: spec.template.spec.serviceAccountName
        says: 'error looking up service account default/scanner: serviceaccount "scanner" not found'
        fix: Did you mean release-scanner?
