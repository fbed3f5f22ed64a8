case: NodeFacts count for a node that a pool lists
spec: "securityContext: {appArmorProfile: {type: RuntimeDefault}}"
objects:
  - {apiVersion: podfate.dev/v1alpha1, kind: NodePool, metadata: {name: web}, spec: {nodes: [<first>, <second>], facts: {appArmor: true}}}
  - {apiVersion: podfate.dev/v1alpha1, kind: NodeFacts, metadata: {name: a}, spec: <facts>}
  - {apiVersion: podfate.dev/v1alpha1, kind: NodeFacts, metadata: {name: c}, spec: <facts>}
node: {facts: {appArmor: true}}
each: {first: a, second: c, facts: {appArmor: false}}
rows:
  - {outcome: {n1: runs, web: rejected}, findings: [{is: error apparmor-unenforceable}]}
  - {each: {second: b}, outcome: {n1: runs, web: runs, web-2: rejected}, findings: [{is: error apparmor-unenforceable}]}
  # What they leave out is the pool's.
  - {each: {facts: {appArmor: null, cgroupVersion: 2}}, outcome: {n1: runs, web: runs}}
  - {each: {first: b, second: d}, outcome: {n1: runs, web: runs}}
