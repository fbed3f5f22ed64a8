case: a selector changes
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, annotations: <annotations>}
  spec:
    selector: {matchLabels: {app: web, tier: front}}  # <-
    template: {metadata: {labels: {app: web, tier: front}}, spec: {containers: [{name: app, image: app}]}}
objects: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}}}]
rows:
  - each: {annotations: ["{}", "{argocd.argoproj.io/sync-options: Replace=true}"]}
    stage: api-server
    findings:
      - is: error immutable-field
        field: spec.selector
        says: 'spec.selector: Invalid value: {"matchLabels":{"app":"web","tier":"front"}}: field is immutable'
        effect: 'changes from {"matchLabels":{"app":"web"}} to'
        fix: Keep the old selector
  - each:
      annotations:
        - "{kustomize.toolkit.fluxcd.io/force: enabled}"
        - "{argocd.argoproj.io/sync-options: 'Force=true,Replace=true'}"
        - "{helm.sh/hook: post-install}"
    verdict: runs
---
case: the claim template that changed is named
manifest: |
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: web}
  spec:
    selector: {matchLabels: {app: web}}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
    volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: <size>}}}}]  # <-
objects: [{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: web}, spec: {volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}], selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}}}]
rows:
  - each: {size: 2Gi}
    findings:
      - is: error immutable-field
        field: "spec.volumeClaimTemplates[0].spec.resources.requests.storage"
        effect: from "1Gi" to "2Gi"
        fix: --cascade=orphan
  - {each: {size: 1024Mi}, verdict: runs, answer: {workloads.0.change: unchanged}}
---
case: a Job's template changes, and no variable is shown
kind: Job
spec: "containers: [{name: app, image: app, env: [{name: WORD, value: second}]}]"
objects:
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: web}
    spec:
      ttlSecondsAfterFinished: <ttl>
      template: {metadata: {labels: {app: web}}, spec: {restartPolicy: Never, containers: [{name: app, image: app, env: [{name: WORD, value: first}]}]}}
rows:
  - {each: {ttl: null}, findings: [{is: error immutable-field, effect: "env changes. The API server"}]}
  - {each: {ttl: 60}, findings: [{is: warning immutable-field, effect: unless the old Job has been cleaned up}]}
