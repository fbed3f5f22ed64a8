case: no pool suits the pod
spec: "nodeSelector: {disk: nvme}"
node: {labels: {disk: ssd}}
rows:
  - {verdict: unschedulable, exits: 1, findings: [{is: warning unschedulable, fix: "a NodePool with count: 0"}]}
  - {run: check --fail-on fails-somewhere, exits: 0, findings: [{is: warning unschedulable}]}
  - kind: DaemonSet
    verdict: degraded
    exits: 0
    findings: [{is: warning no-pod-to-place, field: spec.template.spec.nodeSelector.disk, effect: makes no pod, fix: disk=ssd}]
  - manifest: |
      apiVersion: v1
      kind: ReplicationController
      metadata: {name: web}
      spec:
        replicas: 0
        template: {metadata: {labels: {app: web}}, spec: {nodeSelector: {disk: nvme}, containers: [{name: app, image: app}]}}
    verdict: degraded
    exits: 0
    findings: [{is: warning no-pod-to-place, effect: no replicas}]
---
case: an autoscaler may add a pool
spec: "nodeSelector: {disk: nvme}"
node: {labels: {disk: ssd}}
objects: [{apiVersion: podfate.dev/v1alpha1, kind: Autoscaler, spec: <spec>}]
each: {spec: {emptyGroups: [gpu]}}
rows:
  - {verdict: unknown, exits: 0, findings: [{is: unknown unschedulable, fact: autoscaled-pools, effect: on gpu}]}
  - {run: explain, verdict: unknown, outcome: unknown, starts: null, stage: null, exits: 0, findings: [{is: unknown unschedulable}]}
  - {run: what-if --kubelet-version 1.35, verdict: unknown, findings: [{is: unknown unschedulable}]}
  - {each: {spec: {addsGroups: true}}, verdict: unknown, findings: [{is: unknown unschedulable}]}
  - {each: {spec: {emptyGroups: []}}, verdict: unschedulable, findings: [{is: warning unschedulable}]}
  - {run: check --complete, verdict: unschedulable, findings: [{is: warning unschedulable}]}
  - {pools: {gpu: {labels: {disk: ssd}}}, verdict: unschedulable, findings: [{is: warning unschedulable}]}
  - {pools: {gpu: {labels: {disk: nvme}}}, verdict: runs}
---
case: a label that a pool leaves open
spec: "nodeSelector: {<key>: arm64}"
pools: {workers: {labels: {role: web}}}
each: {key: kubernetes.io/arch}
rows:
  - each: {key: [kubernetes.io/arch, topology.kubernetes.io/zone, node.kubernetes.io/instance-type]}
    verdict: unknown
    exits: 0
    findings: [{is: unknown unschedulable, fact: pool-labels, pools: [workers]}]
  - {pools: {workers: {labels: {kubernetes.io/arch: amd64}}}, verdict: unschedulable, findings: [{is: warning unschedulable}]}
  - {pools: {arm: {labels: {kubernetes.io/arch: arm64}}}, outcome: {arm: runs}}
  - {each: {key: [role, team]}, verdict: unschedulable, findings: [{is: warning unschedulable}]}
  - {each: {key: team}, pools: {bare: {}}, outcome: {bare: unknown}, findings: [{is: unknown unschedulable}]}
  - {pools: {workers: {taints: [{key: db, effect: NoSchedule}]}}, verdict: unschedulable, findings: [{is: warning unschedulable}]}
  - spec: "nodeSelector: {kubernetes.io/arch: arm64}\ncontainers: [{name: app, image: App}]\n"
    verdict: fails
    findings: [{is: error image-unusable}, {is: unknown unschedulable}]
---
case: something may still add a toleration
node: {taints: [{key: gpu, effect: NoSchedule}]}
verdict: unknown
rows:
  - {spec: "runtimeClassName: nvidia", findings: [{is: unknown unschedulable, fact: later-tolerations}]}
  - {spec: "schedulingGates: [{name: example.com/queue}]", findings: [{is: unknown unschedulable}, {is: unknown scheduling-not-served}]}
  - {verdict: unschedulable, findings: [{is: warning unschedulable}]}
---
case: a claim that would stay unbound stops nothing while there are no replicas
manifest: |
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: web}
  spec:
    replicas: <replicas>
    selector: {matchLabels: {app: web}}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
    volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
run: check --complete
rows:
  - {each: {replicas: 0}, verdict: degraded, findings: [{is: warning no-pod-to-place}]}
  - {each: {replicas: 1}, findings: [{is: error claim-unbound}]}
