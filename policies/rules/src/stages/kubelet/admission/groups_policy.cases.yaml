case: the Strict groups policy
spec: "securityContext: {supplementalGroupsPolicy: Strict}"
rows:
  - {node: {status: {features: {supplementalGroupsPolicy: true}}}, verdict: runs}
  - node: {status: {features: {supplementalGroupsPolicy: false}}}
    outcome: rejected
    findings:
      - is: error strict-groups-unsupported
        field: spec.securityContext.supplementalGroupsPolicy
        reason: SupplementalGroupsPolicyNotSupported
        fix: runtime supports it
  - {node: {}, outcome: unknown, findings: [{is: unknown strict-groups-unsupported, fact: runtime-features}]}
  - {node: {version: v1.32.9}, api: {version: v1.34.3}, verdict: degraded, findings: [{is: warning strict-groups-unsupported}]}
