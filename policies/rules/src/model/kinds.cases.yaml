case: objects that make no pod are counted as skipped
run: check --allow-empty
answer: {summary: {checked: 0, skipped: 1}}
rows:
  - manifest: "{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: a}, spec: {workloadRef: {kind: Deployment, name: a}}}"
  - manifest: "{apiVersion: batch.example/v1, kind: Job, metadata: {name: a}, spec: {template: {spec: {}}}}"
  - manifest: "{apiVersion: v1, kind: Pod, metadata: {name: a, uid: a}, spec: {containers: [{name: a}]}, status: {phase: Succeeded}}"
---
case: a custom kind
manifest: |
  apiVersion: ci.example/v1
  kind: Runner
  metadata: {name: build}
  spec:
    worker:
      spec:
        restartPolicy: Never
        os: {name: windows}  # <-
        containers: [{name: app, image: app}]
node: {}
rows:
  - config: {customKinds: [{group: ci.example, kind: Runner, template: spec.worker}]}
    findings: [{is: error os-not-supported, field: spec.worker.spec.os.name, effect: its controller}]
  - {config: {customKinds: [{kind: Runner, template: spec.pod}]}, refused: no pod template at the configured path spec.pod}
  - {config: {customKinds: [{group: other.example, kind: Runner, template: spec.worker}]}, refused: holds no workload}
---
case: a misspelt kind is not skipped
manifest: "{apiVersion: <version>, kind: <kind>, metadata: {name: web}}"
rows:
  - {each: {version: apps/v1, kind: [deployment, Deployments, Deployment., Deplyoment]}, refused: did you mean Deployment}
  - {each: {version: v1, kind: [pod, Pods]}, refused: did you mean Pod}
  - {each: {version: [v1, ci.example/v1], kind: PodTemplate}, refused: holds no workload}
  - {each: {version: ci.example/v1, kind: Deployments}, refused: holds no workload}
