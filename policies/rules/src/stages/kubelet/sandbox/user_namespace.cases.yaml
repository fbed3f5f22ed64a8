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
