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
---
case: a refusal agrees only with a prediction of that refusal
call: verify
node: {}
manifest: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web, uid: "1"}
  spec: {nodeName: n1, containers: [{name: app, image: app, command: [sleep 1]}]}
  status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: <reason>, message: '<message>'}}}]}
rows:
  - each: {reason: RunContainerError, message: 'exec: "sleep 1": executable file not found in $PATH'}
    answer: {verification: {result: agreed, reason: RunContainerError}}
  - each: {reason: [RunContainerError, CreateContainerConfigError], message: no users found}
    answer: {verification: {result: missed, message: no users found}}
