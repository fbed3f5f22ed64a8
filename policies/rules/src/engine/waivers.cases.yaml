case: waivers by annotation
manifest: |
  apiVersion: v1
  kind: Pod
  metadata:
    name: web
    annotations:
      waive.podfate.dev/<rule>: "<reason>"  # <-
  spec:
    securityContext: {sysctls: [{name: net.core.somaxconn, value: "1"}]}
    containers: [{name: app, image: app}]
outcome: rejected
rows:
  - {each: {rule: sysctl-forbidden, reason: allowed next week}, verdict: runs, findings: [{is: waived sysctl-forbidden}]}
  - {each: {rule: dns-trimmed, reason: another rule}, verdict: fails, findings: [{is: error sysctl-forbidden}]}
  - each: {rule: sysctl-forbiden, reason: misspelt}
    verdict: fails
    findings:
      - {is: error sysctl-forbidden}
      - is: note waiver-ignored
        field: metadata.annotations["waive.podfate.dev/sysctl-forbiden"]
        says: did you mean sysctl-forbidden?
        fix: "waive.podfate.dev/RULE-ID: the reason"
  - {each: {rule: sysctl-forbidden, reason: " "}, verdict: fails, findings: [{is: error sysctl-forbidden}, {is: note waiver-ignored, says: no reason}]}
---
case: globs and an expiry date
spec: "securityContext: {sysctls: [{name: net.core.somaxconn, value: '1'}]}"
config: {waivers: [{rule: sysctl-*, name: <name>, expires: <expires>, reason: for now}]}
each: {name: w*, expires: 2999-01-31}
rows:
  - {each: {expires: [2999-01-31, 2999/1/31, 2999.1.31, 2999-1-31, "2999-01-31T00:00:00Z", "2999/1/31 12:00"]}, findings: [{is: waived sysctl-forbidden}]}
  - {each: {name: "w?"}, findings: [{is: error sysctl-forbidden}]}
  - {each: {expires: 2001-01-31}, findings: [{is: error sysctl-forbidden}]}
  - {each: {expires: [31.01.2999, 01/02/29, 29-1-31, 2999-02-30, 2999-01-31-1, soon]}, refused: the year first}
