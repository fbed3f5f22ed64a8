case: a class that an Inventory's cluster lacks is missing
objects:
  - {apiVersion: podfate.dev/v1alpha1, kind: Inventory, metadata: {name: cluster}, spec: {complete: [{kind: <listed>}]}}
  - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gold}, value: 100}
rows:
  - spec: "priorityClassName: high"
    each: {listed: PriorityClass}
    findings: [{is: error priority-class-refused, field: spec.priorityClassName}]
  - spec: "runtimeClassName: gvisor"
    each: {listed: RuntimeClass}
    findings: [{is: error runtime-class-refused, field: spec.runtimeClassName}]
  - {spec: "priorityClassName: <class>", each: {listed: PriorityClass, class: [gold, system-node-critical]}, verdict: runs}
  - {spec: "priorityClassName: high", each: {listed: [RuntimeClass, Ingress]}, verdict: runs}
  - spec: "priorityClassName: high"
    each: {listed: PriorityClass}
    manifests: [{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 5}]
    verdict: runs
---
case: a faulty Inventory is refused, since it would hide what is missing
spec: "priorityClassName: high"
objects: [{apiVersion: podfate.dev/v1alpha1, kind: Inventory, metadata: {name: cluster}, spec: {complete: [{kind: <listed>, namespace: shop}]}}]
rows:
  - {each: {listed: [configmaps, Configmap]}, refused: did you mean ConfigMap}
  - {each: {listed: PriorityClass}, refused: a PriorityClass belongs to no namespace}
