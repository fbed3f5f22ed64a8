# The node's subordinate IDs: where they come from, and which block a pod gets.
case: a pod gets a free, aligned block of the range, and so does each mount
spec: "hostUsers: false\nnodeName: n1\n"
node: {facts: {runtime: {handlers: [{name: "", features: {userNamespaces: true}}]}}}
run: explain
each: {first: 65536, length: 65536}
answer:
  sandbox.config.linux.securityContext.namespaceOptions.usernsOptions:
    {mode: null, uids: &block [{containerId: null, hostId: <first>, length: <length>}], gids: *block}
  containers.app.mounts.0: {uidMappings: *block, gidMappings: *block}
rows:
  - {}
  - {each: {first: 655360}, node: {facts: {subIDs: {first: 655360, count: 7208960}}}}
  - {each: {first: 131072}, node: {facts: {usedUserNamespaces: [{podUID: a, hostId: 65536, length: 65536}, {podUID: b, hostId: 196608, length: 65536}]}}}
  - {each: {first: 196608}, running: true, node: {facts: {usedUserNamespaces: [{podUID: u-1, hostId: 196608, length: 65536}]}}}
  - {node: {version: v1.34.3, kubelet: {userNamespaces: {idsPerPod: 131072}}}}
  - {each: {first: 131072, length: 131072}, node: {version: v1.35.0, kubelet: {userNamespaces: {idsPerPod: 131072}}}}
  - {node: {version: v1.37.3, facts: {subIDsError: no-getsubids}}}
---
case: every block is taken
spec: "nodeName: n1\nhostUsers: false  # <-\n"
node:
  kubelet: {maxPods: 1}
  facts:
    runtime: {handlers: [{name: "", features: {userNamespaces: true}}]}
    subIDs: {first: 65536, count: 65536}
    usedUserNamespaces: [{podUID: a, hostId: 65536, length: 65536}]
outcome: sandbox-error
findings: [{is: error user-namespaces-exhausted, field: spec.hostUsers, says: could not find an empty slot, fix: more subordinate IDs}]
---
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
  - {each: {version: v1.34.3, ids: 65536}, node: {os: windows}, findings: [{is: error kubelet-will-not-start, says: Windows, fix: Remove userNamespaces}]}
  - {each: {version: v1.35.0, ids: 196608}, findings: [{is: error subordinate-id-range, says: is not a multiple of 196608, fix: power of two}]}
  - {each: {version: v1.35.0, ids: 67108864}, findings: [{is: error subordinate-id-range, says: not enough to support 110 pods}]}
  - {each: {version: v1.35.0, ids: 196608}, node: {facts: {subIDs: {first: 196608, count: 21626880}}}}
  - each: {version: v1.34.3, ids: 196608}
  - each: {version: [v1.35.0, v1.37.3], ids: 1048576}
---
case: a high user ID needs a kubelet that honours idsPerPod
spec: "hostUsers: false\nsecurityContext: {runAsUser: 100000}\n"
node:
  kubelet: {userNamespaces: {idsPerPod: 131072}}
  facts: {runtime: {handlers: [{name: "", features: {userNamespaces: true}}]}}
rows:
  - {node: {version: v1.34.3}, findings: [{is: error id-outside-user-namespace, fix: "idsPerPod, which kubelets honour from 1.35"}]}
  - {node: {version: v1.35.0}, verdict: runs}
---
case: a bad range also fails the pods that need it
spec: "hostUsers: false"
node: {facts: {runtime: {handlers: [{name: "", features: {userNamespaces: true}}]}, subIDs: {first: 100000, count: 7208960}}}
verdict: fails
findings: [{is: error subordinate-id-range, field: spec.hostUsers}, {is: error subordinate-id-range, field: ""}]
