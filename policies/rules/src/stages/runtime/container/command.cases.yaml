case: where the command comes from
spec: "containers: [{name: app, image: 'app:1', <own>}]"
objects: [{apiVersion: podfate.dev/v1alpha1, kind: ImageFacts, metadata: {name: "app:1"}, spec: {platforms: [{os: linux, architecture: amd64, entrypoint: <entrypoint>}]}}]
each: {entrypoint: [[]]}
rows:
  - each: {own: "args: []"}
    findings: [{is: error no-command, field: "spec.containers[0].image", fix: Give the container a command}]
  - each: {own: "args: [--port=80]"}
    findings: [{is: error command-not-found, field: "spec.containers[0].args", fix: Name the program first}]
  - {each: {own: "args: [--port=80]", entrypoint: [[/app]]}, verdict: runs}
---
case: a command line as one word, with no facts of the image
spec: "containers: [{name: app, image: app, command: [<word>]}]"
rows:
  - each: {word: [sleep 3600, /bin/sh -c true]}
    findings: [{is: error command-in-one-string, field: "spec.containers[0].command", fix: an item of its own}]
  - {each: {word: /opt/my app}, verdict: unknown, findings: [{is: unknown command-in-one-string, fact: image-files}]}
---
case: a script in a ConfigMap
spec: |
  volumes: [{name: scripts, configMap: {name: scripts, defaultMode: <mode>}}]
  containers: [{name: app, image: app, command: [/s/run], volumeMounts: [{name: scripts, mountPath: /s}]}]  # <-
rows:
  - each: {mode: 420}
    findings: [{is: error command-not-executable, field: "spec.containers[0].command", fix: "defaultMode: 0755"}]
  - {each: {mode: 493}, verdict: runs}
  - each: {mode: 493}
    manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: scripts}, data: {run: "#!/bin/sh\r\n"}}]
    findings: [{is: error command-cannot-load, field: "spec.containers[0].command", fix: LF line endings}]
  - each: {mode: 493}
    manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: scripts}, data: {run: REDACTED}}]
    verdict: runs
---
case: a command under a volume whose contents are not known
spec: |
  volumes: [{name: data, <source>}]
  containers: [{name: app, image: app, command: [/app/server], volumeMounts: [{name: data, mountPath: /app}]}]
rows:
  - {each: {source: "emptyDir: {}"}, findings: [{is: error command-not-found, effect: Volume data hides}]}
  - {each: {source: ["persistentVolumeClaim: {claimName: data}", "hostPath: {path: /opt}"]}, verdict: runs}
---
case: another handler has its own files, and needs a program's name all the same
spec: |
  runtimeClassName: <class>  # <-
  volumes: [{name: data, emptyDir: {}}]
  containers: [{name: app, image: app, command: [<command>], volumeMounts: [{name: data, mountPath: /app}]}]
objects: [{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: wasm}, handler: spin}]
each: {class: [wasm, not-given]}
rows:
  - {each: {command: /app/server}, verdict: runs, findings: [{is: note runtime-not-judged, field: spec.runtimeClassName, says: not checked, fix: the pod}]}
  - {each: {command: --version}, findings: [{is: error command-not-found}]}
  - {each: {command: sleep 3600}, findings: [{is: error command-in-one-string}]}
