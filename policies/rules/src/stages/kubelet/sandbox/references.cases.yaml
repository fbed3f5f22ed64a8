case: a ConfigMap that a snapshot of the namespace lacks
spec: "containers: [{name: app, image: app, env: [{name: A, valueFrom: {configMapKeyRef: {name: <name>, key: <key>, optional: <optional>}}}]}]"
each: {name: settings, key: level, optional: false}
objects:
  - {apiVersion: podfate.dev/v1alpha1, kind: Inventory, metadata: {name: cluster}, spec: {complete: [{kind: ConfigMap, namespace: default}]}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, annotations: {podfate.dev/keys-only: "true"}}, data: {level: ""}}
rows:
  - {verdict: runs}
  - {each: {key: mode}, findings: [{is: error env-source-missing}]}
  - each: {name: other}
    findings: [{is: unknown object-absent, field: "spec.containers[0].env[0].valueFrom", fact: later-objects, fix: --complete}]
  - {each: {name: other}, run: check --complete, findings: [{is: error env-source-missing}]}
  - {each: {name: other, optional: true}, verdict: runs}
  - {each: {name: kube-root-ca.crt}, verdict: runs}
---
case: a Secret that something in the input makes
spec: "containers: [{name: app, image: app, envFrom: [{secretRef: {name: tls}}]}]"
run: check --complete
manifests: [{apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: web}, spec: {secretName: <made>}}]
rows:
  - {each: {made: tls}, verdict: runs}
  - {each: {made: other}, findings: [{is: error env-source-missing}]}
---
case: the token controller fills a ServiceAccount's Secret
each: {type: kubernetes.io/service-account-token, key: token}
spec: |
  containers: [{name: app, image: app, env: [{name: A, valueFrom: {secretKeyRef: {name: own, key: <key>}}}]}]
manifests:
  - apiVersion: v1
    kind: Secret
    metadata: {name: own, annotations: {kubernetes.io/service-account.name: default}}
    type: <type>
rows:
  - verdict: runs
  - {each: {key: ca.crt}, verdict: runs}
  - {each: {key: tokens}, findings: [{is: error env-source-missing}]}
  - {each: {type: Opaque}, findings: [{is: error env-source-missing}]}
---
case: a ConfigMap that asks a controller to fill it
each: {label: config.openshift.io/inject-trusted-cabundle, value: "true"}
spec: |
  containers: [{name: app, image: app, volumeMounts: [{name: ca, mountPath: /ca}]}]
  volumes: [{name: ca, configMap: {name: ca, items: [{key: ca-bundle.crt, path: ca.pem}]}}]
manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: ca, labels: {<label>: "<value>"}}}]
rows:
  - verdict: runs
  - {each: {value: "false"}, findings: [{is: error volume-setup-fails}]}
  - {each: {label: example.com/trusted}, findings: [{is: error volume-setup-fails}]}
