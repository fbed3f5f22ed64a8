case: sysctls
spec: |
  securityContext:
    sysctls:
      - {name: net.ipv4.tcp_syncookies, value: "1"}
      - value: "1"
        name: <name>  # <-
rows:
  - each: {name: [kernel.msgmax, kernel/msgmax]}
    outcome: rejected
    answer: {workloads.0.pools.0.message: 'Pod was rejected: forbidden sysctl: "kernel.msgmax" not allowlisted'}
    findings:
      - is: error sysctl-forbidden
        field: spec.securityContext.sysctls[1].name
        reason: SysctlForbidden
        effect: never retried
        fix: add kernel.msgmax to allowedUnsafeSysctls
  - {each: {name: kernel.msgmax, allowed: [kernel.msgmax, kernel.msg*]}, node: {kubelet: {allowedUnsafeSysctls: [<allowed>]}}, verdict: runs}
  - {each: {name: vm.max_map_count}, node: {}, findings: [{is: error sysctl-forbidden, fix: not namespaced}]}
  - {each: {name: net.ipv4.tcp_fin_timeout}, node: {kernel: 4.6.0, kubelet: {}}, verdict: runs}
  - {each: {name: net.ipv4.tcp_fin_timeout}, node: {kernel: 4.5.0, kubelet: {}}, findings: [{is: error sysctl-forbidden}]}
---
case: the safe sysctls grow
spec: "securityContext: {sysctls: [{name: net.ipv4.<name>, value: '1'}]}"
run: check --kubelet-version <version>
rows:
  - {each: {name: [tcp_notsent_lowat, tcp_slow_start_after_idle], version: v1.36.2}, findings: [{is: error sysctl-forbidden}]}
  - {each: {name: [tcp_notsent_lowat, tcp_slow_start_after_idle], version: [v1.37.0, v1.38.0]}, verdict: runs}
