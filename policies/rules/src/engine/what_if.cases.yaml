# Only what a change brings is reported.
case: every pod asks for a user namespace
run: what-if --host-users=false
pools:
  new: {facts: {maxUserNamespaces: 63000, runtime: {handlers: [{name: "", features: {userNamespaces: true}}]}}}
rows:
  - {verdict: ready}
  - {spec: "securityContext: {runAsNonRoot: true}", verdict: ready}
  - {spec: "hostPID: true", verdict: blocked, findings: [{is: error invalid-user-namespace, field: spec.hostPID}]}
  - {spec: "securityContext: {runAsUser: 1000680000}", verdict: blocked, findings: [{is: error id-outside-user-namespace}]}
  - {spec: "securityContext: {sysctls: [{name: vm.swappiness, value: '1'}]}", verdict: already-failing}
  - pools: {old: {version: v1.32.9}, unsaid: {facts: {maxUserNamespaces: 63000}}}
    verdict: blocked
    outcome: {new: ready, old: blocked, unsaid: unknown}
    findings: [{is: error user-namespaces-gate-off, pools: [old]}, {is: unknown user-namespaces-unsupported, pools: [unsaid]}]
  - {api: {version: v1.32.9}, verdict: blocked, findings: [{is: warning host-users-dropped}, {is: warning version-skew}]}
  - spec: "hostPID: true"
    config: {waivers: [{rule: invalid-user-namespace, reason: it keeps the host's users}]}
    verdict: ready
    findings: [{is: waived invalid-user-namespace}]
  # A pod that has one already is held to the same facts, and its present verdict is its own.
  - spec: "hostUsers: false\ncontainers: [{name: app, image: app, securityContext: {procMount: Unmasked}}]\n"
    answer: {workloads.0: {readiness: ready, before: runs, after: runs}}
  - spec: "hostUsers: false"
    pools: {new: {facts: {runtime: null}}}
    answer: {workloads.0: {readiness: unknown, before: unknown}}
    findings: [{is: unknown user-namespaces-unsupported}]
  # A running pod is made anew, so it can land on any pool.
  - {spec: "nodeName: gone", running: true, outcome: {new: ready}}
---
case: another kubelet version
run: what-if --kubelet-version <version>
node: {}
rows:
  - {each: {version: v1.37.3}, verdict: ready}
  - {each: {version: v1.35.0}, node: {facts: {cgroupVersion: 1}}, verdict: blocked, findings: [{is: error kubelet-will-not-start}]}
  - each: {version: v1.33.0}
    node: {version: v1.32.9, facts: {subIDsError: no-entry}}
    verdict: blocked
    findings: [{is: error subordinate-id-range}]
  - each: {version: v1.34.3}
    node: {version: v1.33.7}
    spec: "containers: [{name: app, image: app, envFrom: [{secretRef: {name: keys}}]}]"
    objects: [{apiVersion: v1, kind: Secret, metadata: {name: keys}, data: {raw: gIH/}}]
    verdict: blocked
    findings: [{is: error env-not-utf8}]
  - each: {version: v1.32.0}
    node: {version: v1.31.14, kubelet: {}}
    spec: "securityContext: {sysctls: [{name: net.ipv4.tcp_rmem, value: '1'}]}"
    answer: {workloads.0: {readiness: ready, before: fails, after: runs}}
  # What the operator set outlives an upgrade.
  - each: {version: v1.35.0}
    node: {kubelet: {featureGates: {UserNamespacesSupport: false, ProcMountType: false}}}
    spec: "hostUsers: true"
    verdict: already-failing
---
case: a feature gate
spec: "resources: {limits: {memory: 1Gi}}"
run: what-if --feature-gate <gate>
rows:
  - {each: {gate: PodLevelResources=false}, verdict: blocked, findings: [{is: warning field-dropped, field: spec.resources}]}
  - {each: {gate: PodLevelResources=false}, running: true, verdict: blocked, findings: [{is: error pod-level-resources-unsupported}]}
  - {each: {gate: ImageVolume=true}, verdict: ready}
  - {each: {gate: SidecarContainers=false}, refused: cannot be set to false}
  - {each: {gate: PodLevelResource=false}, refused: "did you mean PodLevelResources?"}
---
case: a restarted kubelet admits the older of two pods that no longer fit together
manifest: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web, uid: u-1, creationTimestamp: "<day>T00:00:00Z"}
  spec: {nodeName: n1, containers: [{name: app, image: app, resources: {requests: {cpu: 3}}}]}
  status: {phase: Running}
objects:
  - apiVersion: v1
    kind: Pod
    metadata: {name: other, uid: u-2, creationTimestamp: "2026-02-01T00:00:00Z"}
    spec: {nodeName: n1, containers: [{name: app, image: app, resources: {requests: {cpu: 3}}}]}
node: {}
run: what-if --restart
rows:
  - {each: {day: "2026-01-01"}, verdict: ready}
  - {each: {day: "2026-03-01"}, answer: {workloads.0: {readiness: blocked, before: runs}}, findings: [{is: error out-of-resource, reason: OutOfcpu}]}
---
case: a failure on one pool hides no unknown that the change brings to another
run: what-if --host-users=false --fail-on unknown
spec: "securityContext: {sysctls: [{name: net.core.somaxconn, value: '1024'}]}"
pools:
  forbids: {facts: {maxUserNamespaces: 1000, runtime: {handlers: [{name: "", features: {userNamespaces: true}}]}}}
  allows: {kubelet: {allowedUnsafeSysctls: [net.core.somaxconn]}}
verdict: unknown
exits: 1
findings: [{is: unknown user-namespaces-unsupported, pools: [allows]}]
