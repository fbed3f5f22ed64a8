case: the pod's own OS label
manifest: |
  apiVersion: v1
  kind: Pod
  metadata:
    name: web
    labels:
      app: web
      kubernetes.io/os: windows  # <-
  spec: {containers: [{name: app, image: app}]}
node: {}
outcome: rejected
findings:
  - is: error os-label-mismatch
    field: metadata.labels["kubernetes.io/os"]
    reason: PodOSSelectorNodeLabelDoesNotMatch
    fix: "nodeSelector kubernetes.io/os: windows"
---
case: spec.os is held to the kubelet's own system, whatever the node's label says
spec: |
  nodeName: n1
  os:
    name: windows  # <-
node: {labels: {kubernetes.io/os: windows}}
outcome: rejected
findings: [{is: error os-not-supported, field: spec.os.name, reason: PodOSNotSupported, fix: agree with the linux node}]
---
case: spec.os is ignored before 1.23
spec: "os: {name: windows}"
node: {version: <version>}
rows:
  - each: {version: v1.22.17}
    outcome: runs
    verdict: degraded
    findings: [{is: warning os-ignored, field: spec.os.name, fix: "nodeSelector kubernetes.io/os: windows"}]
  - {each: {version: v1.23.0}, outcome: rejected, findings: [{is: error os-not-supported}]}
