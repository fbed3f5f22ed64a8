case: a resolv.conf that does not parse stops every DNS policy
spec: "dnsPolicy: <policy>"
each: {policy: [ClusterFirst, Default]}
node: {facts: {resolvConf: "nameserver\n"}}
outcome: sandbox-error
findings: [{is: error resolv-conf-unreadable, field: spec.dnsPolicy, reason: FailedCreatePodSandBox, fix: an address}]
