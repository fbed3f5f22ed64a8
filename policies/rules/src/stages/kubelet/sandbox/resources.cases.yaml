# Cgroup v2 and the systemd driver, which no recording has. The node has 8Gi of memory.
case: an out-of-memory kill takes the whole container
spec: "containers: [{name: app, image: app, resources: {requests: {cpu: 250m, memory: 1Gi}, limits: {cpu: 500m, memory: 2Gi}}}]"
run: explain
rows:
  - node: {facts: {cgroupVersion: 2}}
    answer:
      sandbox.config.linux.resources.unified: {memory.oom.group: "1", memory.swap.max: null}
      containers.app.linux.resources:
        cpuShares: "256"
        cpuQuota: "50000"
        cpuPeriod: "100000"
        memoryLimitInBytes: "2147483648"
        memorySwapLimitInBytes: null
        oomScoreAdj: "875"
        unified: {memory.oom.group: "1", memory.swap.max: "0", memory.min: null, memory.high: null}
  - {node: {kubelet: {singleProcessOOMKill: true}}, answer: {containers.app.linux.resources.unified: {memory.oom.group: null}}}
  - {node: {version: v1.31.14, kubelet: {singleProcessOOMKill: true}}, answer: {containers.app.linux.resources.unified: {memory.oom.group: "1"}}}
  - {node: {facts: {cgroupVersion: 1}}, answer: {containers.app.linux.resources: {unified: null, memorySwapLimitInBytes: "2147483648"}}}
---
case: under LimitedSwap, a Burstable container's share of 2Gi of swap is its share of memory
spec: |
  priorityClassName: "<class>"
  containers: [{name: app, image: app, resources: <resources>}]
node: {kubelet: {memorySwap: {swapBehavior: LimitedSwap}}, facts: {swapBytes: 2147483648}}
run: explain
each: {class: "", resources: "{requests: {memory: 1Gi}}", swap: "0"}
answer: {containers.app.linux.resources.unified: {memory.swap.max: <swap>}}
rows:
  - each: {swap: "268435456"}
  - each: {resources: ["{}", "{limits: {memory: 1Gi}}", "{limits: {cpu: 1, memory: 1Gi}}", "{requests: {cpu: 1}}"]}
  - each: {class: system-node-critical}
  - node: {kubelet: {memorySwap: {swapBehavior: NoSwap}}}
  - node: {version: v1.33.4, kubelet: {featureGates: {NodeSwap: false}}}
  - {node: {facts: {swapController: false}}, each: {swap: null}}
---
case: memory QoS
spec: "containers: [{name: app, image: app, resources: <resources>}]"
node: {version: <version>, kubelet: {featureGates: {MemoryQoS: true}}}
run: explain
each: {resources: "{requests: {memory: 100Mi}, limits: {memory: 200Mi}}", min: "0", low: "0", high: null}
answer: {containers.app.linux.resources.unified: {memory.min: <min>, memory.low: <low>, memory.high: <high>}}
rows:
  - each: {version: [v1.30.14, v1.35.6], min: "104857600", low: null, high: "199229440"}
  - each: {version: v1.35.6, resources: "{limits: {cpu: 1, memory: 100Mi}}", min: "104857600", low: null}
  - each: {version: v1.35.6, resources: "{requests: {memory: 1Gi}}", min: "1073741824", low: null, high: "4831838208"}
    node: {kubelet: {memoryThrottlingFactor: 0.5}}
  - each: {version: v1.35.6, resources: "{requests: {memory: 10M}, limits: {memory: 100M}}", min: "10000000", low: null, high: "90996736"}
  - each: {version: v1.36.2, high: "199229440"}
  - each: {version: v1.36.2, min: null, low: "104857600", high: "199229440"}
    node: {kubelet: {memoryReservationPolicy: TieredReservation}}
  - each: {version: v1.36.2, resources: "{limits: {cpu: 1, memory: 100Mi}}", min: "104857600", low: null}
    node: {kubelet: {memoryReservationPolicy: TieredReservation}}
  - {each: {version: v1.37.0}, node: {kubelet: {featureGates: null}}}
  - {each: {version: v1.37.0, high: "157286400"}, node: {kubelet: {memoryThrottlingFactor: 0.5}}}
  - {each: {version: v1.34.3}, node: {facts: {cgroupVersion: 1}}, answer: {containers.app.linux.resources.unified: null}}
---
case: CPU quotas
spec: "containers: [{name: app, image: app, resources: {limits: {cpu: 2, memory: 1Gi}}}]"
node: {version: <version>}
run: explain
rows:
  - {each: {version: v1.35.6}, node: {kubelet: {cpuCFSQuotaPeriod: 10ms}}, answer: {containers.app.linux.resources: {cpuPeriod: "100000", cpuQuota: "200000"}}}
  - {each: {version: v1.36.2}, node: {kubelet: {cpuCFSQuotaPeriod: 10ms}}, answer: {containers.app.linux.resources: {cpuPeriod: "10000", cpuQuota: "20000"}}}
  - {each: {version: v1.36.2}, node: {kubelet: {cpuCFSQuota: false}}, answer: {containers.app.linux.resources: {cpuPeriod: null, cpuQuota: null}}}
  - each: {version: [v1.33.0, v1.37.0]}
    node: {kubelet: {cpuManagerPolicy: static}}
    answer: {containers.app.linux.resources.cpuQuota: "-1"}
    findings: [{is: unknown resource-manager}]
---
case: a CPU limit is a share of the whole machine, here of 4 CPUs
spec: "containers: [{name: app, image: app, resources: {limits: {cpu: <cpu>, memory: 1Gi}}}]"
node: {os: windows, facts: {images: {app: {}, 'app:1': {}}}}
run: explain
answer: {containers.app.windows.resources: {cpuMaximum: <most>, memoryLimitInBytes: "1073741824", cpuShares: null}, containers.app.linux: null}
rows: [{each: {cpu: 1m, most: "2"}}, {each: {cpu: 500m, most: "1250"}}, {each: {cpu: 4, most: "10000"}}]
