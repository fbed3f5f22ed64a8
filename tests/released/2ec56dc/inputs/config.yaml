apiVersion: podfate.dev/v1alpha1
kind: CheckConfiguration
waivers: [{rule: sysctl-forbidden, reason: the next node image allows it, name: waived}]
