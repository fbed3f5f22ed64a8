case: the nearest label that exists
spec: "nodeSelector: <selector>"
node: {labels: {example.com/disk: ssd, workload: web}}
verdict: unschedulable
rows:
  - {each: {selector: {workload: batch}}, findings: [{is: warning unschedulable, says: the node selector workload=batch, fix: such as workload=web}]}
  - {each: {selector: {worklaod: web}}, findings: [{is: warning unschedulable, fix: such as workload=web}]}
  - {each: {selector: {disk: ssd}}, findings: [{is: warning unschedulable, fix: such as example.com/disk=ssd}]}
  - {each: {selector: {gpu: a100}}, findings: [{is: warning unschedulable, fix: No pool has the label gpu}]}
