case: a label that differs on every node
spec: "nodeSelector: <selector>"
nodes: {n1: {labels: {id: a}}, n2: {labels: {id: b}}, n3: {labels: {id: c}}, n4: {labels: {id: d}}, n5: {labels: {id: e}}, n6: {labels: {id: f}}}
answer: {pools.0.count: 6}
rows:
  - {each: {selector: {id: e}}, verdict: runs}
  - {each: {selector: {id: g}}, verdict: unschedulable, findings: [{is: warning unschedulable}]}
