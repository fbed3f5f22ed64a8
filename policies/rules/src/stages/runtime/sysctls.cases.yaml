case: a sysctl's value
spec: "securityContext: {sysctls: [{name: net.ipv4.ip_local_port_range, value: '<value>'}]}"
rows:
  - each: {value: [2000-60000, "2000,60000"]}
    findings: [{is: error sysctl-value-refused, field: "spec.securityContext.sysctls[0].value", fix: a space between}]
  - {each: {value: 60000 2000}, findings: [{is: error sysctl-value-refused, fix: lower port first}]}
  - {each: {value: 2000 60000}, verdict: runs}
