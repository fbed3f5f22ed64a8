case: a resolv.conf that does not parse stops every DNS policy
spec: "dnsPolicy: <policy>"
each: {policy: [ClusterFirst, Default]}
node: {facts: {resolvConf: "nameserver\n"}}
outcome: sandbox-error
findings: [{is: error resolv-conf-unreadable, field: spec.dnsPolicy, reason: FailedCreatePodSandBox, fix: an address}]
---
case: a Windows kubelet needs the file that resolvConf names
spec: "os: {name: windows}"
node: {os: windows, kubelet: <kubelet>}
rows:
  - each: {kubelet: [{clusterDNS: [10.96.0.10]}, {clusterDNS: [10.96.0.10], resolvConf: /run/systemd/resolve/resolv.conf}]}
    findings: [{is: unknown resolv-conf-unreadable, fact: resolv-conf}]
  - each: {kubelet: {clusterDNS: [10.96.0.10], resolvConf: 'C:\k\resolv.conf'}}
    node: {facts: {hostDirectories: ['C:\k']}}
    run: check --complete
    findings: [{is: error resolv-conf-unreadable, says: Unexpected resolver config value}]
  - each: {kubelet: {clusterDNS: [10.96.0.10], resolvConf: 'C:\k\resolv.conf'}}
    node: {facts: {hostFiles: [/K/resolv.conf]}}
    run: check --complete
    verdict: runs
  - each: {kubelet: [{clusterDNS: [10.96.0.10], resolvConf: ""}, {clusterDNS: [10.96.0.10], resolvConf: Host}]}
    verdict: runs
