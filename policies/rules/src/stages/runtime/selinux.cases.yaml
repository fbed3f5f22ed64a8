case: the form of a level
spec: "securityContext: {seLinuxOptions: {level: '<level>'}}"
node: {status: {nodeInfo: {containerRuntimeVersion: "containerd://2.1.0"}}}
rows:
  - each: {level: ["c12,c34", "s0:", "s15", "s0:c1, c2", "s0:c12345"]}
    stage: runtime
    findings: [{is: error selinux-level-malformed, field: spec.securityContext.seLinuxOptions.level, fix: "s0:c12,c34"}]
  - {each: {level: [s0, "s0:c12,c34", "s0-s0:c0.c1023"]}, verdict: runs}
  - {each: {level: s15}, node: {status: {nodeInfo: {containerRuntimeVersion: "cri-o://1.34.0"}}}, verdict: runs}
