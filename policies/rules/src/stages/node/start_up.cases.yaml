case: the kubelet user has no usable range
node: {version: <version>, facts: {subIDsError: <error>}}
rows:
  - each: {version: [v1.34.3, v1.37.2], error: no-getsubids}
    findings: [{is: error subordinate-id-range, says: executable file not found, fix: install getsubids}]
  - each: {version: v1.37.3, error: no-getsubids}
  - {each: {version: v1.37.3, error: no-entry}, findings: [{is: error subordinate-id-range, says: error retrieving additional uids}]}
  - {each: {version: v1.37.3, error: mismatched}, findings: [{is: error subordinate-id-range, says: mismatched subuids and subgids}]}
  - {each: {version: v1.37.3, error: several-ranges}, findings: [{is: error subordinate-id-range, says: only one line}]}
  # The gate is off, so the kubelet does not look.
  - each: {version: v1.32.9, error: no-entry}
---
case: idsPerPod that the kubelet refuses, or that does not divide the default range
node: {version: <version>, kubelet: {userNamespaces: {idsPerPod: <ids>}}}
rows:
  - {each: {version: [v1.33.4, v1.36.2], ids: [1000, 100000, 4294967296]}, findings: [{is: error kubelet-will-not-start, fix: multiple of 65536}]}
  - {each: {version: v1.34.3, ids: 65536}, node: {os: windows, kubelet: {resolvConf: ''}, facts: {images: {app: {}, 'app:1': {}}}}, findings: [{is: error kubelet-will-not-start, says: Windows, fix: Remove userNamespaces}]}
  - {each: {version: v1.35.0, ids: 196608}, findings: [{is: error subordinate-id-range, says: is not a multiple of 196608, fix: power of two}]}
  - {each: {version: v1.35.0, ids: 67108864}, findings: [{is: error subordinate-id-range, says: not enough to support 110 pods}]}
  - {each: {version: v1.35.0, ids: 196608}, node: {facts: {subIDs: {first: 196608, count: 21626880}}}}
  - each: {version: v1.34.3, ids: 196608}
  - each: {version: [v1.35.0, v1.37.3], ids: 1048576}
---
case: a bad range also fails the pods that need it
spec: "hostUsers: false"
node: {facts: {runtime: {handlers: [{name: "", features: {userNamespaces: true}}]}, subIDs: {first: 100000, count: 7208960}}}
verdict: fails
findings: [{is: error subordinate-id-range, field: spec.hostUsers}, {is: error subordinate-id-range, field: ""}]
---
case: the stock node is named
rows:
  - findings: [{is: note stock-node, field: "", pools: [stock-linux], says: Linux node, fix: --cluster}]
  - {run: check --kubelet-version 1.37, answer: {pools.0.kubeletVersion: "1.37"}}
---
case: a kubelet outside the known range
rows:
  - {node: {version: v1.99.0}, findings: [{is: note kubelet-version-unknown, field: "", says: judged as 1.37, fix: Upgrade podfate}]}
  - {node: {version: v1.28.9-eks-1}, findings: [{is: note kubelet-version-unknown, says: judged as 1.30, fix: Upgrade the kubelet}]}
  - {node: {version: v1.37.3}, answer: {pools.0.findings: []}}
---
case: a kubelet that will not start
rows:
  - {node: {version: v1.34.3, facts: {cgroupVersion: 1}}}
  - node: {version: v1.35.0, facts: {cgroupVersion: 1}}
    findings: [{is: error kubelet-will-not-start, field: "", says: cgroup v1, fix: "failCgroupV1: false"}]
  - {node: {version: v1.35.0, facts: {cgroupVersion: 1}, kubelet: {failCgroupV1: false}}}
  - node: {kubelet: {allowedUnsafeSysctls: [vm.*]}}
    findings: [{is: error kubelet-will-not-start, says: not known to be namespaced, fix: allowedUnsafeSysctls}]
