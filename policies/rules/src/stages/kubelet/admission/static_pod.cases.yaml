case: a static pod that names a ConfigMap
manifest: |
  apiVersion: v1
  kind: Pod
  metadata: {name: static, annotations: {kubernetes.io/config.source: <source>}}
  spec:
    containers: [{name: app, image: app, envFrom: [{configMapRef: {name: settings}}]}]  # <-
each: {source: file}
rows:
  - stage: kubelet
    findings: [{is: error static-pod-reference, field: "spec.containers[0].envFrom[0]", says: may not reference configmaps, fix: hostPath}]
  - {node: {version: v1.33.4}, verdict: runs}
  - {each: {source: api}, verdict: runs}
