case: a variable's source
spec: |
  containers:
    - name: app
      image: app
      env:
        - {name: A, value: a}
        - name: B
          valueFrom: {<source>}  # <-
objects: [{apiVersion: v1, kind: Secret, metadata: {name: keys}, data: {text: YQ==, raw: gIH/}}]
rows:
  - each: {source: "secretKeyRef: {name: keys, key: other}"}
    outcome: container-error
    findings:
      - is: error env-source-missing
        field: spec.containers[0].env[1].valueFrom
        reason: CreateContainerConfigError
        says: couldn't find key other in Secret default/keys
        fix: mark the reference optional
  - {each: {source: ["secretKeyRef: {name: keys, key: other, optional: true}", "secretKeyRef: {name: keys, key: text}"]}, verdict: runs}
  - each: {source: "secretKeyRef: {name: keys, key: raw}", version: [v1.34.0, v1.34.8, v1.35.5, v1.36.1]}
    node: {version: <version>}
    outcome: container-error
    findings:
      - is: error env-not-utf8
        field: spec.containers[0].env[1].valueFrom
        reason: CreateContainerError
        says: string field contains invalid UTF-8
        fix: Key raw of Secret keys
  - each: {source: "secretKeyRef: {name: keys, key: raw}", version: [v1.33.7, v1.34.9, v1.35.6, v1.36.2, v1.37.0]}
    node: {version: <version>}
    verdict: runs
