case: a read-only volume above the token
spec: |
  volumes: [{name: run, emptyDir: {}}]
  containers: [{name: app, image: app, volumeMounts: [{name: run, mountPath: <path>, readOnly: true}]}]  # <-
rows:
  - each: {path: /var/run}
    findings: [{is: error mount-refused, field: "spec.containers[0].volumeMounts[0].mountPath", fix: Move one mount}]
  - {each: {path: /var/run/app}, verdict: runs}
  - {each: {path: /proc/app}, findings: [{is: error mount-refused, says: inside /proc}]}
  - {each: {path: /proc/app}, node: {status: {nodeInfo: {containerRuntimeVersion: "cri-o://1.34.0"}}}, verdict: runs}
