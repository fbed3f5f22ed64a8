case: a probe's port by name
spec: "containers: [{name: app, image: app, ports: [{name: web, containerPort: 80}], livenessProbe: {httpGet: {port: <port>}}}]"
rows:
  - each: {port: http}
    starts: true
    findings: [{is: warning probe-port-undeclared, field: "spec.containers[0].livenessProbe.httpGet.port", fix: number}]
  - {each: {port: [web, 8080]}, verdict: runs}
