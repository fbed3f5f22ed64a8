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
case: an admission policy is named as not checked
objects: [{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: no-pods}}]
answer: {summary.notChecked.1.id: admission-policies}
