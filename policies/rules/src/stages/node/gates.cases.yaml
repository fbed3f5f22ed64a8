case: a gate in the kubelet's configuration
node: {version: <version>, kubelet: {featureGates: <gates>}}
rows:
  - each: {version: v1.34.3, gates: {NodeSwap: false}}
    findings: [{is: error kubelet-will-not-start, says: "cannot set feature gate NodeSwap to false, feature is locked to true", fix: Remove NodeSwap}]
  - each: {version: v1.34.3, gates: [{NodeSwap: true}, {AllAlpha: true}, {UserNamespacesSupport: false}]}
  - {each: {version: v1.33.4, gates: [{AppArmor: true}, {HostnameOverride: false}]}, findings: [{is: error kubelet-will-not-start, says: unrecognized feature gate}]}
  - {each: {version: v1.34.3, gates: {MemoryQOS: true}}, findings: [{is: error kubelet-will-not-start, fix: Did you mean MemoryQoS}]}
  - {each: {version: v1.34.3, gates: {OfAVendor: true}}, findings: [{is: unknown kubelet-will-not-start, fact: kubelet-gates}]}
  - each: {version: v1.36.2, gates: {JobSuccessPolicy: true}}
  - {each: {version: v1.36.2, gates: {MemoryManager: true}}, findings: [{is: error kubelet-will-not-start, says: unrecognized feature gate}]}
  - each: {version: v1.35.0, gates: {UserNamespacesSupport: false}}
    findings: [{is: error kubelet-will-not-start, says: "ProcMountType is enabled, but depends on features that are disabled: [UserNamespacesSupport]"}]
  - each: {version: v1.35.0, gates: {UserNamespacesSupport: false, ProcMountType: false}}
  # Nothing is known of these versions' gates.
  - each: {version: [v1.28.9, v1.45.0], gates: {AppArmor: true, CSIMigration: true}}
