case: a group for the sandbox, and no user
spec: "securityContext: {runAsGroup: 568}"
node: {status: {nodeInfo: {containerRuntimeVersion: "containerd://2.1.4"}}}
rows:
  - findings: [{is: error group-without-user, field: spec.securityContext.runAsGroup, fix: Set runAsUser}]
  - {spec: "securityContext: {runAsGroup: 568, runAsUser: 568}", verdict: runs}
  - {node: {status: {nodeInfo: {containerRuntimeVersion: "cri-o://1.34.0"}}}, verdict: runs}
