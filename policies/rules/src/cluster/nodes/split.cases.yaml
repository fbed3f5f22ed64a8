case: a selector may pick one member of a pool
spec: "nodeSelector: {kubernetes.io/hostname: <node>}"
nodes: {node-a: {}, node-b: {}}
rows:
  - {each: {node: node-b}, outcome: {linux: runs}}
  - {each: {node: node-c}, findings: [{is: warning unschedulable, field: 'spec.nodeSelector["kubernetes.io/hostname"]'}]}
