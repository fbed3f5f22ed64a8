case: the worst pool is explained, also where only its kernel fails the pod
run: explain
spec: "hostUsers: false"
pools:
  a-new: {facts: &able {runtime: {handlers: [{name: "", features: {userNamespaces: true}}]}}}
  b-old: {kernel: 5.15.0, facts: *able}
verdict: fails
starts: false
stage: runtime
exits: 1
answer: {node: b-old}
findings: [{is: error idmap-unsupported}]
