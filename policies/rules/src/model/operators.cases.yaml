case: kinds that carry pod templates
manifest: |
  apiVersion: <group>/v1
  kind: <kind>
  metadata: {name: web}
  x: &pod {spec: {securityContext: {sysctls: [{name: <sysctl>, value: "1"}]}, containers: [{name: app, image: app}]}}
  y: &sound {spec: {containers: [{name: app, image: app}]}}
  spec: <spec>
each: {sysctl: net.core.somaxconn}
verdict: fails
findings: [{is: error sysctl-forbidden}]
rows:
  - each: {group: ray.io, kind: RayService, spec: "{rayClusterConfig: {headGroupSpec: {template: *sound}, workerGroupSpecs: [{template: *sound}, {template: *pod}]}}"}
  - each: {group: kubeflow.org, kind: PyTorchJob, spec: "{pytorchReplicaSpecs: {Master: {template: *sound}, Worker: {template: *pod}}}"}
  - each: {group: batch.volcano.sh, kind: Job, spec: "{tasks: [{template: *pod}]}"}
  - each: {group: apps.kruise.io, kind: [CloneSet, StatefulSet, DaemonSet], spec: "{template: *pod}"}
  - each: {group: apps.kruise.io, kind: AdvancedCronJob, spec: "{template: {jobTemplate: {spec: {template: *pod}}}}"}
  - each: {group: ci.example, kind: Runner, spec: "{first: *sound, others: [*sound, *pod]}"}
    config: {customKinds: [{kind: Runner, template: spec.first}, {kind: Runner, template: "spec.others[*]"}]}
---
case: what an operator fills in is no fault
manifest: "{apiVersion: <group>/v1, kind: <kind>, metadata: {name: web}, spec: <spec>}"
verdict: runs
rows:
  - each: {group: serving.knative.dev, kind: Service, spec: "{template: {spec: {containers: [{image: app, readinessProbe: {httpGet: {path: /}}}]}}}"}
  - each:
      group: apps.kruise.io
      kind: [CloneSet, StatefulSet]
      spec: "{volumeClaimTemplates: [{metadata: {name: d}}], template: {spec: {containers: [{name: a, image: a, volumeMounts: [{name: d, mountPath: /d}]}]}}}"
---
case: a path that cannot be read
config: {customKinds: [{kind: Runner, template: "spec.jobs[first].template"}]}
refused: expected [*] or a number
