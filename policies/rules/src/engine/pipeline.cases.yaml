case: the first objection is the outcome, and those behind it are listed too
spec: |
  nodeName: n1
  nodeSelector: {disk: ssd}
  securityContext: {runAsNonRoot: true, runAsUser: 0, sysctls: [{name: vm.swappiness, value: "1"}]}
node: {}
answer: {workloads.0.pools.0: {outcome: rejected, reason: SysctlForbidden}}
findings: [{is: error sysctl-forbidden}, {is: error node-affinity}, {is: error run-as-non-root}]
