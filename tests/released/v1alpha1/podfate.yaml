# Every key of the configuration file. This file never changes.
apiVersion: podfate.dev/v1alpha1
kind: CheckConfiguration
failOn: degraded
waivers:
  - {rule: sysctl-forbidden, reason: the next node image allows it, kind: Runner, namespace: ci, name: build}
customKinds:
  - {group: ci.example, kind: Runner, template: spec.podTemplate}
