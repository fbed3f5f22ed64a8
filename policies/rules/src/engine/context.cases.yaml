case: namespace policy is asked for kind by kind
call: gaps
request: {namespaces: [shop]}
rows:
  - objects: [{apiVersion: v1, kind: Namespace, metadata: {name: shop}}]
    answer: {gaps.0.message: "namespace policy (LimitRanges, quotas). `podfate snapshot -n NAME` saves it."}
  - objects:
      - {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
      - {apiVersion: podfate.dev/v1alpha1, kind: Inventory, spec: {complete: [{kind: LimitRange, namespace: shop}]}}
    answer: {gaps.0.message: "namespace policy (quotas). `podfate snapshot -n NAME` saves it."}
  - objects:
      - {apiVersion: v1, kind: Namespace, metadata: {name: shop}}
      - {apiVersion: podfate.dev/v1alpha1, kind: Inventory, spec: {complete: [{kind: LimitRange}, {kind: ResourceQuota}]}}
    answer: {gaps.0.id: images}
---
case: what a snapshot failed to list is a gap for the workloads that it bears on
call: gaps
request: {namespaces: [shop]}
objects: [{apiVersion: podfate.dev/v1alpha1, kind: Inventory, spec: {unread: [{kind: ConfigMap, namespace: <where>}]}}]
rows:
  - {each: {where: shop}, answer: {gaps.1.id: unread}}
  - {each: {where: bank}, answer: {gaps.1.id: images}}
---
case: an admission policy is named as not checked
call: gaps
objects: [{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: no-pods}}]
answer: {gaps.0.id: admission-policies}
