case: a sidecar's host port conflicts from 1.33.6
spec: "nodeName: n1\ninitContainers: [{name: a, image: a, restartPolicy: Always, ports: [{containerPort: 80, hostPort: 80}]}]\n"
residents: {holder: {containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 80}]}]}}
node: {version: <version>}
rows:
  - {each: {version: v1.33.5}, findings: [{is: warning init-host-port-ignored}]}
  - {each: {version: [v1.33.6, v1.37.0]}, findings: [{is: error host-port-taken}, {is: warning init-host-port-ignored}]}
