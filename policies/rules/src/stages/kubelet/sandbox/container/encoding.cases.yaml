case: a whole Secret with a key that is not text
spec: "containers: [{name: app, image: app, envFrom: [{prefix: K_, secretRef: {name: keys}}], env: [{name: <name>, value: a}]}]"
objects: [{apiVersion: v1, kind: Secret, metadata: {name: keys}, data: {raw: gIH/}}]
rows:
  - {each: {name: A}, findings: [{is: error env-not-utf8, field: "spec.containers[0].envFrom[0]"}]}
  - {each: {name: K_raw}, verdict: runs}
---
case: a dollar sign before a character of several bytes
rows:
  - spec: "containers: [{name: app, image: app, env: [{name: PRICE, value: '<text>'}]}]"
    each: {text: [5$é, $$$€, $($é], version: [v1.34.3, v1.35.0]}
    node: {version: <version>}
    outcome: container-error
    findings: [{is: error dollar-splits-character, field: "spec.containers[0].env[0].value", reason: CreateContainerError, fix: $$}]
  - spec: "containers: [{name: app, image: app, args: [a, $€]}]"
    node: {version: v1.33.4}
    verdict: degraded
    findings: [{is: warning dollar-splits-character, field: "spec.containers[0].args[1]"}]
  - spec: "containers: [{name: app, image: app, args: [$€]}]"
    each: {version: [v1.34.4, v1.35.1, v1.36.0]}
    node: {version: <version>}
    verdict: runs
  - {spec: "containers: [{name: app, image: app, args: [$$é, $($é), $(A)é, $(é, é$]}]", verdict: runs}
  - {spec: "containers: [{name: app, image: app, env: [{name: A, value: $é}, {name: A, value: a}]}]", findings: [{is: warning duplicate-list-key}]}
