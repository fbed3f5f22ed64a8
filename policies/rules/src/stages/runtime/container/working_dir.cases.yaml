case: a relative working folder
spec: "containers: [{name: app, image: app, workingDir: <folder>}]"
rows:
  - each: {folder: srv}
    findings: [{is: error working-dir-refused, field: "spec.containers[0].workingDir", fix: starts with a slash}]
  - {each: {folder: /srv}, verdict: runs}
  - {each: {folder: srv}, node: {status: {nodeInfo: {containerRuntimeVersion: "cri-o://1.34.0"}}}, verdict: runs}
---
case: a working folder that is a link
spec: |
  containers: [{name: app, image: 'app:1', workingDir: <folder>, volumeMounts: [{name: v, mountPath: <mount>}]}]
  volumes: [{name: v, emptyDir: {}}]
objects:
  - apiVersion: podfate.dev/v1alpha1
    kind: ImageFacts
    metadata: {name: "app:1"}
    spec:
      platforms:
        - os: linux
          architecture: amd64
          cmd: [/run]
          files: {/app: {type: link, target: /srv}, /srv: {type: absent}, /conf: {type: link, target: file}, /file: {type: file}}
each: {mount: /data}
rows:
  - {each: {folder: [/app, /app/sub]}, findings: [{is: error working-dir-refused, says: "mkdir /app: file exists"}]}
  - {each: {folder: /conf}, findings: [{is: error working-dir-refused, says: "mkdir /conf: not a directory"}]}
  - {each: {folder: /app, mount: [/srv, /srv/sub, /app]}, verdict: runs}
  - {each: {folder: /srv}, verdict: runs}
