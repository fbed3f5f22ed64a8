case: the port of a probe
spec: "containers: [{name: app, image: app, ports: [{name: http, containerPort: 80}], readinessProbe: {<action>}}]"
rows:
  - each: {action: "httpGet: {port: '8080'}"}
    findings: [{is: error invalid-container, field: "spec.containers[0].readinessProbe.httpGet.port", says: one letter}]
  - each: {action: "tcpSocket: {port: 0}"}
    findings: [{is: error invalid-container, field: "spec.containers[0].readinessProbe.tcpSocket.port"}]
  - {each: {action: ["httpGet: {port: http}", "grpc: {port: 9000}"]}, verdict: runs}
