case: a kubelet against its API server
api: {version: v1.34.3}
node: {version: <version>}
rows:
  - {each: {version: v1.35.0}, findings: [{is: warning version-skew, field: "", says: newer than API server, fix: control plane first}]}
  - {each: {version: v1.30.3}, findings: [{is: warning version-skew, says: 4 minor versions behind, fix: to 1.31 or later}]}
  - each: {version: [v1.31.4, v1.34.9]}
---
case: a kubelet against its runtime
node: {version: <version>, status: {nodeInfo: {containerRuntimeVersion: <runtime>}}}
rows:
  - {each: {version: v1.36.2, runtime: "containerd://1.7.27"}, findings: [{is: warning runtime-unsupported, field: "", fix: Upgrade containerd}]}
  - each: {version: v1.35.0, runtime: "containerd://1.7.27"}
  - each: {version: v1.36.2, runtime: ["containerd://2.2.0", "cri-o://1.36.0"]}
