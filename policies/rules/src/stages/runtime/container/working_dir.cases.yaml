case: a relative working folder
spec: "containers: [{name: app, image: app, workingDir: <folder>}]"
rows:
  - each: {folder: srv}
    findings: [{is: error working-dir-refused, field: "spec.containers[0].workingDir", fix: starts with a slash}]
  - {each: {folder: /srv}, verdict: runs}
  - {each: {folder: srv}, node: {status: {nodeInfo: {containerRuntimeVersion: "cri-o://1.34.0"}}}, verdict: runs}
