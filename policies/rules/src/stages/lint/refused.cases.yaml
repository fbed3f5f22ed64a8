case: a ConfigMap that the server refuses
spec: "containers: [{name: app, image: app, envFrom: [{configMapRef: {name: conf, optional: <optional>}}]}]"
manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: conf}, data: {<key>: a}}]
each: {key: a/b, optional: false}
rows:
  - verdict: fails
    findings:
      - {is: error env-source-missing}
      - {is: warning object-refused, field: "spec.containers[0].envFrom[0]", says: 'ConfigMap "conf" is invalid: data[a/b]: Invalid value', fix: Correct the ConfigMap}
  - {each: {optional: true}, verdict: degraded, findings: [{is: warning object-refused}]}
  - objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: conf}}]
    findings: [{is: warning object-refused, effect: what the cluster has}]
  - {each: {key: a.b}, verdict: runs}
---
case: no message shows what may be a Secret's value
spec: "imagePullSecrets: [{name: login}]"
manifests: [{apiVersion: v1, kind: Secret, metadata: {name: login}, type: kubernetes.io/dockerconfigjson, stringData: <values>}]
rows:
  - each: {values: [{"password:hunter2": ""}, {.dockerconfigjson: hunter2}]}
    findings: [{is: warning object-refused, says: 'Invalid value: "<secret contents redacted>"'}, {is: warning pull-secret-missing}]
  - {each: {values: [{.dockerconfigjson: "{}"}, {.dockerconfigjson: "${LOGIN}"}]}, verdict: runs}
