case: a CPU limit in the unit of a memory limit
spec: "containers: [{name: app, image: app, resources: {requests: {cpu: 10m}, limits: {cpu: <limit>}}}]"
each: {limit: 200Mi}
rows:
  - stage: runtime
    findings: [{is: error cpu-limit-too-high, field: "spec.containers[0].resources.limits.cpu", fix: thousandths}]
  - {each: {limit: [200m, 100Mi]}, verdict: runs}
  - {node: {kubelet: {cpuCFSQuota: false}}, verdict: runs}
