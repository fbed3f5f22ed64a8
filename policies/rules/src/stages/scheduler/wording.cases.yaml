case: the nearest label that exists
spec: "nodeSelector: <selector>"
node: {labels: {example.com/disk: ssd, workload: web}}
verdict: unschedulable
rows:
  - {each: {selector: {workload: batch}}, findings: [{is: warning unschedulable, says: the node selector workload=batch, fix: These have workload=web}]}
  - {each: {selector: {worklaod: web}}, findings: [{is: warning unschedulable, fix: These have workload=web}]}
  - {each: {selector: {disk: ssd}}, findings: [{is: warning unschedulable, fix: These have example.com/disk=ssd}]}
  - {each: {selector: {gpu: a100}}, findings: [{is: warning unschedulable, fix: None of these has gpu}]}
