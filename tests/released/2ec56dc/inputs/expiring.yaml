apiVersion: podfate.dev/v1alpha1
kind: CheckConfiguration
failOn: unknown
waivers:
  - {rule: sysctl-forbidden, reason: the next node image allows it, name: waived, expires: "2026-01-01"}
  - {rule: sysctl-forbidden, reason: it is gone, name: absent}
