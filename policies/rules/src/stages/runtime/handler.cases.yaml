case: a handler that the node does not list
spec: "runtimeClassName: gvisor"
objects: [{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: gvisor}, handler: runsc}]
node: {status: {runtimeHandlers: <handlers>}}
rows:
  - each: {handlers: [[{name: ""}, {name: runc}]]}
    findings: [{is: error runtime-handler-missing, field: spec.runtimeClassName, fix: scheduling.nodeSelector}]
  - {each: {handlers: [[{name: runsc}], []]}, verdict: runs}
  - each: {handlers: [[]]}
    node: {facts: {runtime: {configuredHandlers: [runc]}}}
    findings: [{is: error runtime-handler-missing}]
  - {each: {handlers: [[]]}, node: {facts: {runtime: {configuredHandlers: [runc, runsc]}}}, verdict: runs}
---
case: an image volume on an older runtime
spec: |
  volumes: [{name: model, image: {reference: "model:1"}}]  # <-
  containers: [{name: app, image: app, volumeMounts: [{name: model, mountPath: /model}]}]
node: {version: v1.35.0, status: {nodeInfo: {containerRuntimeVersion: <runtime>}}}
rows:
  - each: {runtime: ["containerd://1.7.28", "containerd://2.0.5", "cri-o://1.30.4"]}
    findings: [{is: error image-volume-unsupported, field: "spec.volumes[0].image", fix: or later}]
  - {each: {runtime: ["containerd://2.1.0", "cri-o://1.31.0", "docker://24.0.7"]}, verdict: runs}
  - each: {runtime: "containerd://2.1.0"}
    node: {version: v1.34.3}
    api: {version: v1.35.0}
    findings: [{is: error image-volume-gate-off, field: "spec.volumes[0].image", fix: ImageVolume on}]
