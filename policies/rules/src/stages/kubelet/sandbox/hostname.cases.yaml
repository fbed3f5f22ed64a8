case: the kernel takes a host name of 64 bytes, of which 26 here are the namespace and the cluster's domain
spec: |
  hostname: <hostname>
  subdomain: service
  setHostnameAsFQDN: true  # <-
run: explain
rows:
  - each: {hostname: a23456789-123456789-1234567890}
    answer: {sandbox.config.hostname: <hostname>.service.default.svc.cluster.local}
  - each: {hostname: a23456789-123456789-123456789-12}
    outcome: sandbox-error
    answer: {sandbox: null}
    findings: [{is: error fqdn-too-long, field: spec.setHostnameAsFQDN, says: 66 characters requested, fix: "by 2, or remove"}]
