case: subPathExpr
spec: |
  volumes: [{name: data}]
  containers:
    - name: app
      image: app
      env: [{name: DIR, value: "<value>"}]
      volumeMounts:
        - name: data
          mountPath: /data
          subPathExpr: $(DIR)  # <-
outcome: container-error
rows:
  - each: {value: ""}
    findings: [{is: error subpath-refused, field: "spec.containers[0].volumeMounts[0].subPathExpr", says: missing value for DIR, fix: Give DIR a value}]
  - {each: {value: /etc}, findings: [{is: error subpath-refused, says: must not be an absolute path, fix: stays inside the volume}]}
  - {each: {value: a/../..}, findings: [{is: error subpath-refused, says: "must not contain '..'"}]}
  - {each: {value: [logs/today, 'a\\..\\b', "..a"]}, outcome: runs}
---
case: recursive read-only mounts
spec: |
  volumes: [{name: data}]
  containers:
    - name: app
      image: app
      volumeMounts:
        - name: data
          mountPath: /data
          readOnly: true
          recursiveReadOnly: <mode>  # <-
node: {status: {runtimeHandlers: [{name: "", features: {recursiveReadOnlyMounts: <supported>}}]}}
run: explain
rows:
  - {each: {mode: [Enabled, IfPossible], supported: true}, answer: {containers.app.mounts.0.recursiveReadOnly: true}}
  - {each: {mode: IfPossible, supported: false}, answer: {containers.app.mounts.0.recursiveReadOnly: null}}
  - each: {mode: Enabled, supported: false}
    outcome: container-error
    findings: [{is: error recursive-read-only-unsupported, field: "spec.containers[0].volumeMounts[0].recursiveReadOnly", fix: Use IfPossible}]
  - {each: {mode: Enabled, supported: null}, outcome: unknown, findings: [{is: unknown recursive-read-only-unsupported, fact: runtime-features}]}
---
case: a relative device path
spec: |
  volumes: [{name: disk, persistentVolumeClaim: {claimName: disk}}]
  containers:
    - name: app
      image: app
      volumeDevices:
        - name: disk
          devicePath: dev/xvda  # <-
outcome: container-error
findings: [{is: error device-path-relative, field: "spec.containers[0].volumeDevices[0].devicePath", fix: Start the path with /}]
