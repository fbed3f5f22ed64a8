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
