case: a namespace's levels
kind: Deployment
spec: "hostPID: true"
objects: [{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {pod-security.kubernetes.io/<mode>: <level>}}}]
each: {level: baseline}
rows:
  - each: {mode: enforce}
    stage: controller
    findings:
      - is: error pod-security-refused
        field: spec.template.spec.hostPID
        says: 'violates PodSecurity "baseline:latest": host namespaces (hostPID=true)'
        effect: FailedCreate
        fix: does not ask for baseline
  - {each: {mode: warn}, starts: true, findings: [{is: warning pod-security-reported, field: spec.template.spec.hostPID, fix: as the message says}]}
  - {each: {mode: audit}, verdict: runs, findings: [{is: note pod-security-reported}]}
  - {each: {mode: enforce, level: privileged}, verdict: runs}
  # The server fails closed.
  - {each: {mode: enforce, level: Baseline}, findings: [{is: error pod-security-refused, says: "restricted:latest"}]}
---
case: the cluster's defaults and exemptions
kind: Deployment
spec: "hostPID: true\nruntimeClassName: kata\n"
each: {labels: [{}], exempt: [{}]}
objects:
  - {apiVersion: v1, kind: Namespace, metadata: {name: default, labels: <labels>}}
  - apiVersion: apiserver.config.k8s.io/v1
    kind: AdmissionConfiguration
    plugins:
      - {name: EventRateLimit, path: limits.yaml}
      - name: PodSecurity
        configuration: {defaults: {enforce: baseline, enforce-version: v1.30}, exemptions: <exempt>}
rows:
  - {findings: [{is: error pod-security-refused, says: "baseline:v1.30"}]}
  - {each: {labels: [{pod-security.kubernetes.io/enforce: privileged}]}, verdict: runs}
  - each: {exempt: [{namespaces: [default]}, {runtimeClasses: [kata]}, {usernames: ["system:serviceaccount:kube-system:replicaset-controller"]}]}
    verdict: runs
  - {each: {exempt: [{namespaces: [kube-system], usernames: [alice]}]}, findings: [{is: error pod-security-refused}]}
  - {each: {exempt: [{namespace: [default]}]}, refused: Did you mean `namespaces`}
---
case: a user namespace relaxes the restricted level from 1.35
spec: |
  hostUsers: false
  securityContext: {runAsUser: 0, seccompProfile: {type: RuntimeDefault}}
  containers: [{name: app, image: app, securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]
objects:
  - apiVersion: v1
    kind: Namespace
    metadata: {name: default, labels: {pod-security.kubernetes.io/enforce: restricted, pod-security.kubernetes.io/enforce-version: <pinned>}}
each: {pinned: latest}
rows:
  - {run: check --kubelet-version 1.35, verdict: runs}
  - {run: check --kubelet-version 1.35, each: {pinned: v1.34}, findings: [{is: error pod-security-refused, says: runAsUser=0}]}
  - {each: {pinned: [latest, v1.36]}, findings: [{is: error pod-security-refused, says: runAsNonRoot != true}]}
  - {api: {version: v1.34.3, featureGates: {UserNamespacesPodSecurityStandards: true}}, verdict: runs}
