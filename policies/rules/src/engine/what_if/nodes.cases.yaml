case: a pool that no workload reaches
run: what-if --kubelet-version <version>
pools:
  web: {}
  batch: {taints: [{key: batch, effect: NoSchedule}], kubelet: {featureGates: {SidecarContainers: true}}}
verdict: ready
rows:
  - each: {version: v1.37.0}
    exits: 1
    answer: {pools.0: {name: batch, readiness: blocked}, pools.1.readiness: ready}
    findings: [{is: error kubelet-will-not-start}]
  - {each: {version: v1.36.2}, exits: 0, answer: {pools.0.readiness: ready}}
  - each: {version: v1.37.0}
    config: {waivers: [{rule: kubelet-will-not-start, kind: NodePool, name: batch, reason: the new image drops the gate}]}
    exits: 0
    findings: [{is: waived kubelet-will-not-start}]
---
case: a default that a kubelet reports as if it were chosen
run: what-if --kubelet-version 1.35
node: {facts: {cgroupVersion: 1}, kubelet: {failCgroupV1: false}}
rows:
  - verdict: ready
  - node: {kubelet: {cgroupsPerQOS: true, cpuCFSQuotaPeriod: 100ms, topologyManagerPolicy: none}}
    verdict: unknown
    findings: [{is: unknown kubelet-will-not-start, fact: kubelet-file, fix: give that file}]
  # The agent has read the kubelet's files.
  - {node: {kubelet: &reported {cgroupsPerQOS: true, cpuCFSQuotaPeriod: 100ms, topologyManagerPolicy: none}, facts: {kubeletFileKeys: [failCgroupV1]}}, verdict: ready}
  - {node: {kubelet: *reported, facts: {kubeletFileKeys: [maxPods]}}, verdict: blocked, findings: [{is: error kubelet-will-not-start}]}
  # Its file is given.
  - {node: {kubelet: *reported}, objects: [{apiVersion: kubelet.config.k8s.io/v1beta1, kind: KubeletConfiguration, failCgroupV1: false}], verdict: ready}
  - node: {kubelet: *reported}
    objects: [{apiVersion: kubelet.config.k8s.io/v1beta1, kind: KubeletConfiguration, maxPods: 30}]
    verdict: blocked
    findings: [{is: error kubelet-will-not-start}]
  # From 1.35 false is no default.
  - node: {version: v1.35.0, kubelet: {cgroupsPerQOS: true, cpuCFSQuotaPeriod: 100ms, topologyManagerPolicy: none}}
    run: what-if --kubelet-version 1.36
    verdict: ready
---
case: a version that podfate does not know
rows:
  - {run: what-if --kubelet-version 1.45, verdict: unknown, answer: {pools.0.readiness: unknown}}
  - {run: what-if --control-plane-version 1.38, node: {version: v1.37.0}, verdict: unknown}
  - {run: what-if --restart, node: {version: v1.45.0}, verdict: unknown}
---
case: only some of the fleet changes
api: {version: v1.33.4}
pools: {new: {version: v1.33.4}, old: {version: v1.30.3, facts: {cgroupVersion: 1}}}
rows:
  - run: what-if --control-plane-version 1.34
    outcome: {new: ready, old: blocked}
    findings: [{is: warning version-skew}]
  - run: what-if --kubelet-version 1.34 --pool new
    outcome: {new: ready, old: blocked}
    findings: [{is: warning version-skew}]
  - {run: what-if --kubelet-version 1.33 --pool old, verdict: ready}
  - run: what-if --kubelet-version 1.34 --control-plane-version 1.33 --pool old
    outcome: {new: ready, old: blocked}
    findings: [{is: warning version-skew, says: newer than}]
  - {run: what-if --restart --pool older, refused: the cluster has no pool "older"}
---
case: every namespace enforces a level
run: what-if --pod-security <level>
spec: "hostNetwork: true"
rows:
  - {each: {level: baseline}, verdict: blocked, findings: [{is: error pod-security-refused}]}
  - {each: {level: baseline}, running: true, verdict: blocked, findings: [{is: error pod-security-refused}]}
  - {each: {level: privileged}, verdict: ready}
