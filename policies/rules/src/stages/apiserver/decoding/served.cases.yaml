case: a kind in a version that the control plane does not serve
manifest: |
  apiVersion: <version>  # <-
  kind: <kind>
  metadata: {name: web}
run: check --allow-empty
rows:
  - each: {version: policy/v1beta1, kind: PodDisruptionBudget}
    verdict: fails
    exits: 1
    answer: {workloads.0.namespace: default}
    findings: [{is: error api-not-served, field: apiVersion, effect: nothing else of its release, fix: Use apiVersion policy/v1.}]
  - {each: {version: policy/v1beta1, kind: PodSecurityPolicy}, findings: [{is: error api-not-served, fix: Remove the object}]}
  - {each: {version: [v1, extensions/v1beta1, networking.k8s.io/v1beta1], kind: Ingress}, findings: [{is: error api-not-served, fix: networking.k8s.io/v1}]}
  - {each: {version: autoscaling/v2beta2, kind: HorizontalPodAutoscaler}, findings: [{is: error api-not-served, fix: autoscaling/v2.}]}
  - {each: {version: resource.k8s.io/v1beta2, kind: DeviceClass}, exits: 0, findings: [{is: unknown api-not-served, fact: optional-apis}]}
  - {each: {version: resource.k8s.io/v1, kind: DeviceClass}, node: {version: v1.33.4}, findings: [{is: unknown api-not-served, fact: control-plane-version}]}
  - {each: {version: resource.k8s.io/v1, kind: DeviceClass}, api: {version: v1.33.4}, node: {version: v1.33.4}, findings: [{is: error api-not-served, fix: "1.34"}]}
  - {each: {version: [autoscaling/v1, autoscaling/v2], kind: HorizontalPodAutoscaler}, answer: {workloads: []}}
  - {each: {version: [projectcalico.org/v3, networking.k8s.io/v1], kind: NetworkPolicy}, answer: {workloads: []}}
  - {each: {version: v1, kind: Route}, answer: {workloads: []}}
  - each: {version: policy/v1beta1, kind: PodDisruptionBudget}
    config: {waivers: [{rule: api-not-served, reason: converted by a hook}]}
    exits: 0
    findings: [{is: waived api-not-served}]
---
case: an upgrade that removes a version
manifest: "{apiVersion: flowcontrol.apiserver.k8s.io/<version>, kind: FlowSchema, metadata: {name: web, uid: <uid>}}"
node: {version: v1.31.9}
run: what-if --kubelet-version 1.32 --allow-empty
each: {version: v1beta3, uid: "''"}
rows:
  - {verdict: blocked, exits: 1, answer: {workloads.0: {before: runs, after: fails}}, findings: [{is: error api-not-served}]}
  - {each: {version: v1}, answer: {workloads: []}}
  - {each: {uid: u-1}, answer: {workloads: []}}
  - {run: check --allow-empty, answer: {workloads: []}}
