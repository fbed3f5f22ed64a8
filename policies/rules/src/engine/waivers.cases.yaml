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
