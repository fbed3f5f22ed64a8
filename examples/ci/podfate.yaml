apiVersion: podfate.dev/v1alpha1
kind: CheckConfiguration
failOn: unknown
waivers:
  - rule: run-as-non-root
    kind: CronJob
    name: invoices
    reason: production sets invoices.user
