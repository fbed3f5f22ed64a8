# Kubelets that no recording has: 1.35 and later, and those before 1.30.
case: the stock node is named
rows:
  - findings: [{is: note stock-node, field: "", pools: [stock-linux], says: Linux node, fix: --cluster}]
  - {run: check --kubelet-version 1.37, answer: {pools.0.kubeletVersion: "1.37"}}
---
case: a kubelet outside the known range
rows:
  - {node: {version: v1.99.0}, findings: [{is: note kubelet-version-unknown, field: "", says: judged as 1.37, fix: Upgrade podfate}]}
  - {node: {version: v1.28.9-eks-1}, findings: [{is: note kubelet-version-unknown, says: judged as 1.30, fix: Upgrade the kubelet}]}
  - {node: {version: v1.37.3}, answer: {pools.0.findings: []}}
---
case: a kubelet that will not start
rows:
  - {node: {version: v1.34.3, facts: {cgroupVersion: 1}}}
  - node: {version: v1.35.0, facts: {cgroupVersion: 1}}
    findings: [{is: error kubelet-will-not-start, field: "", says: cgroup v1, fix: "failCgroupV1: false"}]
  - {node: {version: v1.35.0, facts: {cgroupVersion: 1}, kubelet: {failCgroupV1: false}}}
  - node: {kubelet: {allowedUnsafeSysctls: [vm.*]}}
    findings: [{is: error kubelet-will-not-start, says: not known to be namespaced, fix: allowedUnsafeSysctls}]
---
case: the safe sysctls grow
spec: "securityContext: {sysctls: [{name: net.ipv4.<name>, value: '1'}]}"
run: check --kubelet-version <version>
rows:
  - {each: {name: [tcp_notsent_lowat, tcp_slow_start_after_idle], version: v1.36.2}, findings: [{is: error sysctl-forbidden}]}
  - {each: {name: [tcp_notsent_lowat, tcp_slow_start_after_idle], version: [v1.37.0, v1.38.0]}, verdict: runs}
---
case: a field arrives with its gate
run: explain --kubelet-version <version>
rows:
  - {spec: "hostnameOverride: other", each: {version: [v1.35.0, v1.37.0]}, answer: {sandbox.config.hostname: other}}
  - spec: &image |
      volumes: [{name: model, image: {reference: "model:1"}}]
      containers: [{name: app, image: app, volumeMounts: [{name: model, mountPath: /model, subPath: v1}]}]
    each: {version: v1.35.0}
    answer: {containers.app.mounts.0: {image: {image: "model:1"}, imageSubPath: v1, hostPath: null}}
  - {spec: *image, each: {version: v1.34.3}, answer: {containers.app.mounts.containerPath=/model: null}, findings: [{is: warning field-dropped}]}
  - spec: &file |
      volumes: [{name: env}]
      containers: [{name: app, image: app, env: [{name: A, valueFrom: {fileKeyRef: {volumeName: env, path: a.env, key: A}}}]}]
    each: {version: v1.35.0}
    outcome: runs
  - {spec: *file, each: {version: v1.34.3}, outcome: invalid, findings: [{is: warning field-dropped}, {is: error invalid-environment}]}
  - {spec: &alias "hostAliases: [{ip: 010.0.0.1, hostnames: [db]}]", each: {version: v1.35.6}, outcome: runs}
  - {spec: *alias, each: {version: v1.36.0}, outcome: invalid, findings: [{is: error invalid-network}]}
---
case: a gate that is locked ignores its setting
spec: "hostUsers: true"
node: {version: <version>, kubelet: {featureGates: {UserNamespacesSupport: false}}}
rows:
  - {each: {version: v1.35.6}, findings: [{is: error user-namespaces-gate-off}]}
  - {each: {version: v1.36.0}, verdict: runs}
---
case: declared features
spec: |
  nodeName: "<node>"
  containers:
    - name: app
      image: app
      restartPolicy: Never
      restartPolicyRules: [{action: RestartAllContainers, exitCodes: {operator: In, values: [1]}}]  # <-
node: {version: v1.36.2}
rows:
  - {each: {node: [n1, ""]}, verdict: runs}
  - each: {node: n1}
    node: {status: {declaredFeatures: []}}
    outcome: rejected
    findings:
      - is: error feature-undeclared
        field: spec.containers[0].restartPolicyRules
        reason: PodFeatureUnsupported
        says: "not available: RestartAllContainersOnContainerExits"
        fix: has RestartAllContainersOnContainerExits on
  - each: {node: ""}
    node: {kubelet: {featureGates: {RestartAllContainersOnContainerExits: false}}}
    findings: [{is: warning unschedulable, field: "spec.containers[0].restartPolicyRules"}]
---
case: a user namespace on the host's network
spec: "hostUsers: false\nhostNetwork: true\nnodeName: n1\n"
api: {version: v1.36.2, featureGates: {UserNamespacesHostNetworkSupport: true}}
node:
  version: v1.36.2
  kubelet: {featureGates: {UserNamespacesHostNetworkSupport: true}}
  facts: {runtime: {handlers: [{name: "", features: {userNamespaces: true}}], features: {userNamespacesHostNetwork: true}}}
rows:
  - {verdict: runs}
  - {node: {facts: {runtime: {features: {userNamespacesHostNetwork: false}}}}, outcome: rejected, findings: [{is: error feature-undeclared}]}
  - {api: {featureGates: {UserNamespacesHostNetworkSupport: false}}, outcome: invalid, findings: [{is: error invalid-user-namespace}]}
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
case: an empty spec.resources decides the QoS class until 1.37
spec: "resources: {}\ncontainers: [{name: app, image: app, resources: {limits: {cpu: 1, memory: 1Gi}}}]\n"
run: explain --kubelet-version <version>
answer: {containers.app.linux.resources.oomScoreAdj: <score>}
rows: [{each: {version: v1.36.2, score: "1000"}}, {each: {version: v1.37.0, score: "-997"}}]
---
case: a sidecar's host port conflicts from 1.33.6
spec: "nodeName: n1\ninitContainers: [{name: a, image: a, restartPolicy: Always, ports: [{containerPort: 80, hostPort: 80}]}]\n"
residents: {holder: {containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 80}]}]}}
node: {version: <version>}
rows:
  - {each: {version: v1.33.5}, findings: [{is: warning init-host-port-ignored}]}
  - {each: {version: [v1.33.6, v1.37.0]}, findings: [{is: error host-port-taken}, {is: warning init-host-port-ignored}]}
---
case: spec.os is ignored before 1.23
spec: "os: {name: windows}"
node: {version: <version>}
rows:
  - each: {version: v1.22.17}
    outcome: runs
    verdict: degraded
    findings: [{is: warning os-ignored, field: spec.os.name, fix: "nodeSelector kubernetes.io/os: windows"}]
  - {each: {version: v1.23.0}, outcome: rejected, findings: [{is: error os-not-supported}]}
---
case: old kubelets lose a HostProcess flag that only containers set
spec: |
  hostNetwork: true
  securityContext: <pod>
  containers: [{name: app, image: app, securityContext: {windowsOptions: {hostProcess: true}}}]  # <-
node: {os: windows, version: <version>}
run: explain
each: {pod: "{}", flag: true}
answer: {sandbox.config.windows.securityContext.hostProcess: <flag>}
rows:
  - each: {version: [v1.23.9, v1.24.3], flag: null}
    findings:
      - {is: warning host-process-ignored, field: "spec.containers[0].securityContext.windowsOptions.hostProcess", fix: pod's securityContext}
  - each: {version: [v1.23.10, v1.24.4, v1.25.0]}
  - each: {version: v1.24.3, pod: "{windowsOptions: {runAsUserName: ContainerUser}}"}
---
case: a Windows sandbox states its network mode until 1.32
spec: "hostNetwork: true\nsecurityContext: {windowsOptions: {hostProcess: true}}\n"
run: explain --kubelet-version <version>
answer: {sandbox.config.windows.securityContext.namespaceOptions: <options>}
rows: [{each: {version: v1.32.9, options: {network: NODE}}}, {each: {version: v1.33.0, options: null}}]
