case: a NUL in a variable
spec: "containers: [{name: app, image: app, envFrom: [{secretRef: {name: keys}}]}]"
manifests: [{apiVersion: v1, kind: Secret, metadata: {name: keys}, data: {store: <value>}}]
rows:
  - each: {value: YQBi}
    findings: [{is: error environment-refused, field: "spec.containers[0].envFrom[0]", fix: as a file}]
  - {each: {value: YWJj}, verdict: runs}
