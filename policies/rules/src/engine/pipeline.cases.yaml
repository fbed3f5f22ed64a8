case: the first objection is the outcome, and those behind it are listed too
spec: |
  nodeName: n1
  nodeSelector: {disk: ssd}
  securityContext: {runAsNonRoot: true, runAsUser: 0, sysctls: [{name: vm.swappiness, value: "1"}]}
node: {}
answer: {workloads.0.pools.0: {outcome: rejected, reason: SysctlForbidden}}
findings: [{is: error sysctl-forbidden}, {is: error node-affinity}, {is: error run-as-non-root}]
---
case: the kubelet and the runtime take turns, one init container after the other
spec: |
  initContainers: [{name: a, image: app, <first>}]
  containers: [{name: b, image: app, <second>}]
findings: [{is: error run-as-non-root}, {is: error working-dir-refused}]
rows:
  - each: {first: "workingDir: srv", second: "securityContext: {runAsNonRoot: true, runAsUser: 0}"}
    stage: runtime
  - each: {first: "securityContext: {runAsNonRoot: true, runAsUser: 0}", second: "workingDir: srv"}
    stage: kubelet
  - each: {first: "workingDir: srv, securityContext: {runAsNonRoot: true, runAsUser: 0}", second: "stdin: true"}
    stage: kubelet
---
case: what stops only later replicas comes after what stops the first
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 2
    selector: {matchLabels: {app: web}}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app, workingDir: <folder>}]}}
objects: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: <pods>}}}]
rows:
  - {each: {pods: 1, folder: srv}, stage: runtime, findings: [{is: error quota-exceeded}, {is: error working-dir-refused}]}
  - {each: {pods: 0, folder: srv}, stage: controller, findings: [{is: error quota-exceeded}, {is: error working-dir-refused}]}
  - {each: {pods: 1, folder: /srv}, stage: controller, findings: [{is: error quota-exceeded}]}
---
case: a quota with room for one replica lets the scheduler see that one
run: check --complete
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 2
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: app, image: app}], volumes: [{name: a, persistentVolumeClaim: {claimName: a}}]}
objects: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: 1}}}]
stage: scheduler
findings: [{is: error quota-exceeded}, {is: error claim-missing}]
