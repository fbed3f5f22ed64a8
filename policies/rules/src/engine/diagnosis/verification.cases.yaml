case: a pod against what was predicted of it
call: verify
node: {}
manifest: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web, uid: "1"}
  spec: {nodeName: n1, os: {name: <os>}, containers: [{name: app, image: app}]}
  status: {phase: Pending, containerStatuses: [{name: app, state: <state>}]}
rows:
  - {each: {os: linux, state: "{running: {}}"}, answer: {verification.result: agreed}}
  - {each: {os: windows, state: "{running: {}}"}, answer: {verification: {result: false-alarm, reason: os-not-supported}}}
  - each: {os: linux, state: "{waiting: {reason: CreateContainerError}}"}
    answer: {verification: {result: missed, reason: CreateContainerError}}
  - each: {os: linux, state: ["{waiting: {reason: ContainerCreating}}", "{waiting: {reason: ErrImagePull}}"]}
    answer: {verification: null}
