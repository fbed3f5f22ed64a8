case: one odd node
objects:
  - {apiVersion: v1, kind: Node, metadata: {name: real}}
  - <odd>
rows:
  - each:
      odd:
        - {apiVersion: v1, kind: Node, metadata: {name: odd}, status: {nodeInfo: {kubeletVersion: fake}}}
        - {apiVersion: v1, kind: Node, metadata: {name: odd, uid: "1"}, status: {allocatable: {cpu: many}}}
        - {apiVersion: podfate.dev/v1alpha1, kind: NodeFacts, metadata: {name: real, uid: "1"}, spec: {os: plan9}}
    outcome: {real: runs}
    answer: {findings.0: {rule: node-set-aside, severity: warning}}
    findings: [{is: warning node-set-aside, field: "", fix: leave it out}]
  - {each: {odd: {apiVersion: v1, kind: Node, metadata: {name: odd}, status: {allocateable: {cpu: 2}}}}, refused: Did you mean `allocatable`}
---
case: a pool's name is given twice
objects:
  - {apiVersion: podfate.dev/v1alpha1, kind: NodePool, metadata: {name: workers}, spec: {count: 3}}
  - {apiVersion: podfate.dev/v1alpha1, kind: NodePool, metadata: {name: workers}, spec: {count: <count>}}
rows:
  - {each: {count: 4}, findings: [{is: warning pool-replaced, field: "", says: workers, fix: --clusters}]}
  - each: {count: 3}
