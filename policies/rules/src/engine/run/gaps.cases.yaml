case: namespace policy is asked for kind by kind
run: check --namespace shop
rows:
  - objects: [{apiVersion: v1, kind: Namespace, metadata: {name: shop}}]
    answer: {summary.notChecked.0.message: "namespace policy (LimitRanges, quotas). `podfate snapshot -n NAME` saves it."}
  - objects:
      - {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
      - {apiVersion: podfate.dev/v1alpha1, kind: Inventory, spec: {complete: [{kind: LimitRange, namespace: shop}]}}
    answer: {summary.notChecked.0.message: "namespace policy (quotas). `podfate snapshot -n NAME` saves it."}
  - objects:
      - {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
      - {apiVersion: podfate.dev/v1alpha1, kind: Inventory, spec: {complete: [{kind: LimitRange}, {kind: ResourceQuota}]}}
    answer: {summary.notChecked.0.id: images}
---
case: what a snapshot failed to list is a gap for the workloads that it bears on
run: check --namespace shop
objects: [{apiVersion: podfate.dev/v1alpha1, kind: Inventory, spec: {unread: [{kind: ConfigMap, namespace: <where>}]}}]
rows:
  - {each: {where: shop}, answer: {summary.notChecked.1.id: unread}}
  - {each: {where: bank}, answer: {summary.notChecked.1.id: images}}
---
case: what could stop a pod and is not evaluated is named
answer: {summary.notChecked.1.id: admission-policies}
rows:
  - objects: [{apiVersion: kyverno.io/v1, kind: ClusterPolicy, metadata: {name: old}}]
  - manifests: [{apiVersion: security.openshift.io/v1, kind: SecurityContextConstraints, metadata: {name: restricted-v2}}]
  - manifests: [{apiVersion: constraints.gatekeeper.sh/v1beta1, kind: Registries, metadata: {name: trusted}}]
  - objects: [{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: b}, spec: {policyName: elsewhere}}]
  - objects:
      - apiVersion: admissionregistration.k8s.io/v1
        kind: MutatingWebhookConfiguration
        metadata: {name: mesh}
        webhooks: [{name: mesh.example.com, rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}]
  - objects:
      - apiVersion: admissionregistration.k8s.io/v1
        kind: MutatingWebhookConfiguration
        metadata: {name: routes}
        webhooks: [{name: routes.example.com, rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [services]}]}]
    answer: {summary.notChecked.1.id: images}
