# The kubelet's admit handlers. Those that the scheduler shares apply only to a pod that names its node.
case: sysctls
spec: |
  securityContext:
    sysctls:
      - {name: net.ipv4.tcp_syncookies, value: "1"}
      - value: "1"
        name: <name>  # <-
rows:
  - each: {name: [kernel.msgmax, kernel/msgmax]}
    outcome: rejected
    answer: {workloads.0.pools.0.message: 'Pod was rejected: forbidden sysctl: "kernel.msgmax" not allowlisted'}
    findings:
      - is: error sysctl-forbidden
        field: spec.securityContext.sysctls[1].name
        reason: SysctlForbidden
        effect: never retried
        fix: add kernel.msgmax to allowedUnsafeSysctls
  - {each: {name: kernel.msgmax, allowed: [kernel.msgmax, kernel.msg*]}, node: {kubelet: {allowedUnsafeSysctls: [<allowed>]}}, verdict: runs}
  - {each: {name: vm.max_map_count}, node: {}, findings: [{is: error sysctl-forbidden, fix: not namespaced}]}
  - {each: {name: net.ipv4.tcp_fin_timeout}, node: {kernel: 4.6.0, kubelet: {}}, verdict: runs}
  - {each: {name: net.ipv4.tcp_fin_timeout}, node: {kernel: 4.5.0, kubelet: {}}, findings: [{is: error sysctl-forbidden}]}
---
case: pressure
spec: |
  nodeName: n1  # <-
  priorityClassName: "<class>"
  containers: [{name: app, image: app, resources: {requests: {cpu: "<cpu>"}}}]
each: {class: "", cpu: "0", condition: MemoryPressure}
node: {status: {conditions: [{type: <condition>, status: "True"}]}}
rows:
  - outcome: rejected
    findings: [{is: error node-pressure, field: spec.nodeName, reason: Evicted, says: "[MemoryPressure]", fix: CPU or memory request}]
  - {each: {cpu: 10m}, verdict: runs}
  - each: {cpu: 10m, condition: [DiskPressure, PIDPressure]}
    findings: [{is: error node-pressure, says: "[<condition>]", fix: A toleration does not help}]
  - {each: {class: system-cluster-critical, condition: DiskPressure}, verdict: runs}
---
case: a node that is shutting down
spec: "nodeName: n1"
node: {status: {conditions: [{type: Ready, status: "False", message: node is shutting down}]}}
outcome: rejected
findings: [{is: error node-shutdown, field: spec.nodeName, reason: NodeShutdown, fix: another node}]
---
case: resource managers
spec: |
  containers:
    - name: app
      image: app
      resources: {limits: {cpu: "<cpu>", memory: 1Gi, example.com/gpu: "<gpus>"}}  # <-
each: {cpu: "2", gpus: "1"}
node: {status: {capacity: {example.com/gpu: "2"}}}
rows:
  - node: {kubelet: {cpuManagerPolicy: static}}
    verdict: unknown
    findings:
      - {is: unknown resource-manager, field: "spec.containers[0].resources", fact: resource-manager-state, says: exclusive CPUs, fix: waive}
  - {each: {cpu: 1500m}, node: {kubelet: {cpuManagerPolicy: static}}, verdict: runs}
  - {node: {kubelet: {memoryManagerPolicy: Static}}, findings: [{is: unknown resource-manager, says: NUMA}]}
  - {node: {kubelet: {topologyManagerPolicy: single-numa-node}}, findings: [{is: unknown resource-manager, says: align devices}]}
  - {node: {kubelet: {topologyManagerPolicy: best-effort}}, verdict: runs}
---
case: the pod's own OS label
manifest: |
  apiVersion: v1
  kind: Pod
  metadata:
    name: web
    labels:
      app: web
      kubernetes.io/os: windows  # <-
  spec: {containers: [{name: app, image: app}]}
node: {}
outcome: rejected
findings:
  - is: error os-label-mismatch
    field: metadata.labels["kubernetes.io/os"]
    reason: PodOSSelectorNodeLabelDoesNotMatch
    fix: "nodeSelector kubernetes.io/os: windows"
---
case: spec.os is held to the kubelet's own system, whatever the node's label says
spec: |
  nodeName: n1
  os:
    name: windows  # <-
node: {labels: {kubernetes.io/os: windows}}
outcome: rejected
findings: [{is: error os-not-supported, field: spec.os.name, reason: PodOSNotSupported, fix: agree with the linux node}]
---
case: the Strict groups policy
spec: "securityContext: {supplementalGroupsPolicy: Strict}"
rows:
  - {node: {status: {features: {supplementalGroupsPolicy: true}}}, verdict: runs}
  - node: {status: {features: {supplementalGroupsPolicy: false}}}
    outcome: rejected
    findings:
      - is: error strict-groups-unsupported
        field: spec.securityContext.supplementalGroupsPolicy
        reason: SupplementalGroupsPolicyNotSupported
        fix: runtime supports it
  - {node: {}, outcome: unknown, findings: [{is: unknown strict-groups-unsupported, fact: runtime-features}]}
  - {node: {version: v1.32.9}, api: {version: v1.34.3}, verdict: degraded, findings: [{is: warning strict-groups-unsupported}]}
---
case: a sidecar on a kubelet without the gate
spec: |
  initContainers:
    - name: proxy
      image: proxy
      restartPolicy: Always  # <-
node: {version: v1.32.9, kubelet: {featureGates: {SidecarContainers: false}}}
rows:
  - outcome: rejected
    findings:
      - is: error sidecar-forbidden
        field: spec.initContainers[0].restartPolicy
        reason: InitContainerRestartPolicyForbidden
        fix: SidecarContainers gate
  - {node: {version: v1.33.0}, verdict: runs}
---
case: the largest request is the one to lower
spec: |
  nodeName: n1
  initContainers:
    - {name: proxy, image: proxy, restartPolicy: Always, resources: {requests: {cpu: "1"}}}
  containers:
    - {name: small, image: app, resources: {requests: {cpu: 500m}}}
    - name: large
      image: app
      resources:
        <side>:
          cpu: "<cpu>"  # <-
node: {}
residents: {other: {containers: [{name: app, image: app, resources: {requests: {cpu: 500m}}}]}}
each: {side: [requests, limits]}
rows:
  - {each: {cpu: "2"}, verdict: runs}
  - each: {cpu: 2001m}
    outcome: rejected
    findings:
      - is: error out-of-resource
        field: spec.containers[1].resources.<side>.cpu
        reason: OutOfcpu
        says: "requested: 3501, used: 500, capacity: 4000"
        fix: Request less cpu
---
case: a full node
spec: "nodeName: n1"
node: {status: {capacity: {pods: "1"}}}
residents: {other: {}}
findings: [{is: error out-of-resource, field: spec.nodeName, reason: OutOfpods, fix: maxPods}]
---
case: a device that the node lacks
spec: |
  nodeName: n1
  containers:
    - name: app
      image: app
      resources:
        limits:
          example.com/gpu: 1  # <-
rows:
  - node: {}
    verdict: degraded
    findings:
      - is: warning extended-resource-ignored
        field: spec.containers[0].resources.limits["example.com/gpu"]
        effect: without the device
        fix: name a node that has it
  - {node: {status: {capacity: {example.com/gpu: "0"}}}, findings: [{is: error out-of-resource, reason: OutOfexample.com/gpu}]}
---
case: a node selector that the named node does not match
spec: |
  nodeName: n1
  nodeSelector:
    arch: any
    disk: ssd  # <-
node: {labels: {arch: any, disk: hdd}}
outcome: rejected
findings: [{is: error node-affinity, field: spec.nodeSelector.disk, reason: NodeAffinity, fix: The node has disk=hdd}]
---
case: another node than the pod names
spec: "nodeName: n2"
nodes: {n1: {}, n2: {}}
run: explain --node n1
outcome: rejected
findings: [{is: error node-name, field: spec.nodeName, reason: NodeName, fix: change nodeName}]
---
case: only NoExecute taints stop a pod that names its node
spec: |
  nodeName: n1
  tolerations: [{key: other, operator: Exists}]  # <-
rows:
  - {node: {taints: [{key: team, value: db, effect: NoSchedule}]}, verdict: runs}
  - node: {taints: [{key: team, value: db, effect: NoExecute}]}
    outcome: rejected
    findings: [{is: error taint-not-tolerated, field: spec.tolerations, reason: TaintToleration, fix: "Tolerate team=db:NoExecute"}]
---
case: a critical pod that does not fit
spec: |
  nodeName: n1
  priorityClassName: system-node-critical  # <- class
  containers:
    - name: app
      image: app
      resources: {requests: {cpu: "<cpu>"}}  # <-
node: {}
residents: {hog: {containers: [{name: app, image: app, resources: {requests: {cpu: "3"}}}]}, idle: {}}
run: explain
rows:
  - each: {cpu: "2"}
    outcome: runs
    answer: {preempted: [hog]}
    findings: [{is: note preempts-pods, field: spec.priorityClassName, at: class, says: evicts default/hog to, fix: Request less}]
  - each: {cpu: "5"}
    outcome: rejected
    findings:
      - is: error preemption-fails
        field: spec.containers[0].resources.requests.cpu
        reason: UnexpectedAdmissionError
        says: "(res: cpu, q: 1000)"
        fix: Request less cpu
---
case: pod-level resources
spec: "resources: {limits: {memory: 1Gi}}"
rows:
  - {node: {}, verdict: runs}
  - node: {kubelet: {featureGates: {PodLevelResources: false}}}
    outcome: rejected
    findings:
      - is: error pod-level-resources-unsupported
        field: spec.resources
        reason: PodLevelResourcesNotSupported
        says: feature gate is disabled
        fix: Set resources on the containers
  - {node: {os: windows}, findings: [{is: error pod-level-resources-unsupported, says: not supported on Windows}]}
---
case: the first objection is the outcome, and those behind it are listed too
spec: |
  nodeName: n1
  nodeSelector: {disk: ssd}
  securityContext: {runAsNonRoot: true, runAsUser: 0, sysctls: [{name: vm.swappiness, value: "1"}]}
node: {}
answer: {workloads.0.pools.0: {outcome: rejected, reason: SysctlForbidden}}
findings: [{is: error sysctl-forbidden}, {is: error node-affinity}, {is: error run-as-non-root}]
