case: priority classes
rows:
  - {spec: "priorityClassName: gold", verdict: runs}
  - spec: "priorityClassName: gold"
    run: check --complete
    outcome: invalid
    findings: [{is: error priority-class-refused, field: spec.priorityClassName, says: no PriorityClass with name gold, fix: Create the PriorityClass}]
  - spec: "priorityClassName: gold\npriority: 5  # <-\n"
    objects: [{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gold}, value: 100}]
    findings: [{is: error priority-class-refused, field: spec.priority, fix: Remove priority}]
---
case: runtime classes
objects:
  - {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: vm}, handler: kata, scheduling: {nodeSelector: {vm: "1"}}}
rows:
  - spec: "runtimeClassName: other"
    run: check --complete
    outcome: invalid
    findings: [{is: error runtime-class-refused, field: spec.runtimeClassName, says: not found, fix: Create the RuntimeClass}]
  - spec: "runtimeClassName: vm\nnodeSelector: {vm: '0'}  # <-\n"
    findings: [{is: error runtime-class-refused, field: spec.nodeSelector.vm, says: conflict, fix: the RuntimeClass sets it}]
  - {spec: "runtimeClassName: vm", pools: {plain: {}, vms: {labels: {vm: "1"}}}, outcome: {vms: runs}}
  - {spec: "runtimeClassName: vm", run: explain, answer: {sandbox.runtimeHandler: kata}}
