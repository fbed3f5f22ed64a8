case: a gate that is locked stops the kubelet, and not the pod
spec: "hostUsers: true"
node: {version: <version>, kubelet: {featureGates: {UserNamespacesSupport: false, ProcMountType: false}}}
rows:
  - {each: {version: v1.35.6}, findings: [{is: error user-namespaces-gate-off}]}
  - {each: {version: v1.36.0}, verdict: runs, findings: [{is: error kubelet-will-not-start}, {is: error kubelet-will-not-start}]}
---
case: alpha features of 1.35 to 1.37
api: {version: <version>, featureGates: {<gate>: true}}
node: {version: <version>, kubelet: {featureGates: {<gate>: true}}}
run: explain
rows:
  - each: {version: v1.37.0, gate: VolumeBindMountOptions}
    spec: "volumes: [{name: a}]\ncontainers: [{name: app, image: app, volumeMounts: [{name: a, mountPath: /a, bindMountOptions: [noexec]}]}]\n"
    node: {facts: {runtime: {features: {mountOptions: true}}}}
    answer: {containers.app.mounts.0.mountOptions: [noexec]}
  - each: {version: v1.37.0, gate: DefaultPodSysctls}
    spec: "hostIPC: true\nsecurityContext: {sysctls: [{name: net.ipv4.tcp_syncookies, value: '0'}]}\n"
    node: {kubelet: {defaultPodSysctls: {net.ipv4.tcp_syncookies: "1", net.core.somaxconn: "9", kernel.msgmax: "9"}}}
    answer: {sandbox.config.linux.sysctls: {net.ipv4.tcp_syncookies: "0", net.core.somaxconn: "9", kernel.msgmax: null}}
  - each: {version: v1.36.2, gate: ContainerStopSignals}
    spec: &signal "os: {name: linux}\ncontainers: [{name: app, image: app, lifecycle: {stopSignal: SIGUSR1}}]\n"
    answer: {containers.app.stopSignal: SIGUSR1}
  - {each: {version: v1.37.0, gate: ContainerStopSignals}, spec: *signal, answer: {containers.app.stopSignal: SIGNAL_SIGUSR1}}
  - each: {version: v1.35.0, gate: TaintTolerationComparisonOperators, tier: "6"}
    spec: &above "nodeName: n1\ntolerations: [{key: tier, operator: Gt, value: '5'}]\n"
    node: &tier {taints: [{key: tier, value: <tier>, effect: NoExecute}]}
    outcome: runs
  - {each: {version: v1.35.0, gate: TaintTolerationComparisonOperators, tier: "5"}, spec: *above, node: *tier, findings: [{is: error taint-not-tolerated}]}
---
case: 1.36 refuses to restart a plain init container for a resize
spec: |
  initContainers: [{name: i, image: app, <more>resizePolicy: [{resourceName: memory, restartPolicy: RestartContainer}]}]
node: {version: <version>}
rows:
  - {each: {version: v1.36.3, more: ""}, findings: [{is: error invalid-container, says: for non-sidecar initContainers}]}
  - {each: {version: v1.36.3, more: "restartPolicy: Always, "}, verdict: runs}
  - {each: {version: v1.35.6, more: ""}, verdict: runs}
---
case: 1.37 defaults a pod's own requests after a LimitRange has had its say
spec: "resources: {limits: {memory: 1Gi}}"
node: {version: <version>}
manifests:
  - {apiVersion: v1, kind: LimitRange, metadata: {name: l}, spec: {limits: [{type: Container, defaultRequest: {memory: 128Mi}}]}}
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {requests.memory: 512Mi}}}
rows:
  - {each: {version: v1.37.0}, verdict: runs}
  - {each: {version: v1.36.3}, findings: [{is: error quota-exceeded}]}
---
case: the scheduler's own gate decides whether a node must declare a feature
spec: |
  restartPolicy: Never
  containers: [{name: app, image: app, restartPolicy: Never, restartPolicyRules: [{action: RestartAllContainers, exitCodes: {operator: In, values: [1]}}]}]
api: {version: v1.36.3}
rows:
  - {node: {version: v1.35.6}, verdict: unschedulable, findings: [{is: warning unschedulable}]}
  - {node: {version: v1.36.3}, verdict: runs}
---
case: a pod certificate's projection is validated
spec: |
  volumes: [{name: v, projected: {sources: [{podCertificate: {signerName: <signer>, keyType: <type>, <more>}}]}}]
node: {version: v1.37.0}
each: {signer: example.com/pods, type: ED25519, more: "credentialBundlePath: pod.pem"}
rows:
  - {verdict: runs}
  - {each: {more: "keyPath: a, maxExpirationSeconds: 7862400"}, verdict: runs}
  - {each: {signer: [pods, example/pods, example.com/a/b, example.com/Pods]}, findings: [{is: error invalid-volume, says: signerName}]}
  - {each: {type: RSA1024}, findings: [{is: error invalid-volume, says: keyType}]}
  - {each: {more: "keyPath: a, maxExpirationSeconds: 5"}, findings: [{is: error invalid-volume, says: ">= 3600"}]}
  - {each: {signer: kubernetes.io/pods, more: "keyPath: a, maxExpirationSeconds: 86401"}, findings: [{is: error invalid-volume, says: "<= 86400"}]}
  - {each: {more: "maxExpirationSeconds: 3600"}, findings: [{is: error invalid-volume, says: at least one of}]}
  - {each: {more: "keyPath: a, certificateChainPath: a"}, findings: [{is: error invalid-volume, says: conflicting duplicate paths}]}
---
case: a gate lets a StatefulSet recreate its pods
manifest: |
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: web}
  spec:
    updateStrategy: {type: Recreate}
    selector: {matchLabels: {app: web}}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
node: {version: v1.37.0}
rows:
  - {api: {version: v1.37.0, featureGates: {StatefulSetRecreateStrategy: true}}, verdict: runs}
  - {api: {version: v1.37.0}, findings: [{is: error invalid-workload}]}
