case: two variables of one name
call: check
kind: Deployment
spec: "containers: [{name: app, image: app, env: [{name: MODE, value: a}, {name: <second>, value: b}]}]"
each: {second: MODE}
rows:
  - request: {release: {appliedBy: server-side}}
    stage: api-server
    findings: [{is: error duplicate-list-key, field: "spec.template.spec.containers[0].env[1]", says: MODE, fix: Remove one}]
  - each: {applier: [kubectl, helm]}
    request: {release: {appliedBy: <applier>}}
    verdict: degraded
    findings: [{is: warning duplicate-list-key, says: MODE}]
  - {each: {second: mode}, request: {release: {appliedBy: server-side}}, verdict: runs}
  - {kind: Pod, running: true, verdict: runs}
