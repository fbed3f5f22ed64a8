case: a variable's file needs a container that can write it first
spec: |
  volumes: [{name: v}]
  initContainers: [{name: first, image: app, volumeMounts: <first>}]
  containers:
    - name: app
      image: app
      env: [{name: A, valueFrom: {fileKeyRef: {volumeName: v, path: a.env, key: A, optional: true}}}]  # <-
    - {name: beside, image: app, volumeMounts: <beside>}
node: {version: v1.36.3}
each: {first: "[]", beside: "[]"}
rows:
  - findings:
      - is: error env-file-missing
        field: spec.containers[0].env[0].valueFrom.fileKeyRef
        reason: CreateContainerConfigError
        says: cannot find the volume "v"
        fix: Mount v in an earlier init container
  - {each: {first: "[{name: v, mountPath: /v, readOnly: true}]"}, findings: [{is: error env-file-missing, says: couldn't parse env file}]}
  - {each: {first: "[{name: v, mountPath: /v}]"}, verdict: runs}
  - {each: {beside: "[{name: v, mountPath: /v}]"}, verdict: runs}
