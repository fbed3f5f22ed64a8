# Situations that people have reported from real clusters, each with its neighbours.
case: a workload sets an unsafe sysctl
spec: "securityContext: {sysctls: [{name: net.core.somaxconn, value: '1024'}]}"
rows:
  - each: {kind: [Deployment, ReplicaSet, Rollout]}
    kind: <kind>
    verdict: fails
    findings:
      - is: error sysctl-forbidden
        field: spec.template.spec.securityContext.sysctls[0].name
        reason: SysctlForbidden
        effect: the ReplicaSet makes failed pods without end
  - {each: {kind: [ReplicationController, DeploymentConfig]}, kind: <kind>, findings: [{is: error sysctl-forbidden, effect: the ReplicationController makes}]}
  - {each: {kind: [StatefulSet, DaemonSet]}, kind: <kind>, findings: [{is: error sysctl-forbidden, effect: again and again}]}
  - {kind: Job, findings: [{is: error sysctl-forbidden, effect: backoffLimit}]}
  - kind: CronJob
    findings: [{is: error sysctl-forbidden, field: "spec.jobTemplate.spec.template.spec.securityContext.sysctls[0].name", effect: backoffLimit}]
  - {kind: Deployment, node: {}, verdict: unknown, findings: [{is: unknown sysctl-forbidden, fact: allowed-unsafe-sysctls, fix: KubeletConfiguration}]}
  - {kind: Deployment, node: {kubelet: {}}, verdict: fails, findings: [{is: error sysctl-forbidden}]}
  - {kind: Deployment, node: {kubelet: {allowedUnsafeSysctls: [net.core.*]}}, verdict: runs}
---
case: a template asks for more than its node has
kind: Deployment
spec: |
  nodeName: "<node>"
  containers: [{name: app, image: app, resources: {requests: {<resource>: 1T}}}]  # <-
each: {resource: [cpu, memory, ephemeral-storage]}
node: {}
rows:
  - each: {node: n1}
    verdict: fails
    findings:
      - is: error out-of-resource
        field: spec.template.spec.containers[0].resources.requests.<resource>
        reason: OutOf<resource>
        effect: failed pods without end
  - each: {node: ""}
    verdict: unschedulable
    findings:
      - {is: warning unschedulable, field: "spec.template.spec.containers[0].resources.requests.<resource>", says: too little <resource>, fix: Request at most}
---
case: a label was removed from the node of a running pod
running: true
node: {labels: {zone: a}}
rows:
  - spec: "nodeName: n1\nnodeSelector: {disk: ssd}  # <-\n"
    findings:
      - {is: error node-affinity, field: spec.nodeSelector.disk, reason: NodeAffinity, effect: "runs now, and fails when", fix: no label disk}
  - spec: |
      nodeName: n1
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:  # <-
            nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: Exists}]}]
    run: what-if --restart
    verdict: blocked
    findings:
      - {is: error node-affinity, field: spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution, effect: kubelet restarts}
  - {spec: "nodeName: n1\nnodeSelector: {zone: a}\n", run: what-if --restart, verdict: ready}
---
case: another pod holds the host port
spec: |
  nodeName: n1
  containers:
    - name: app
      image: app
      ports:
        - containerPort: 80
          hostIP: 192.0.2.1
          hostPort: 8080  # <-
node: {}
residents: {holder: {containers: [{name: app, image: app, ports: [{containerPort: 1, hostPort: 8080, hostIP: <ip>, protocol: <protocol>}]}]}}
rows:
  - each: {ip: ["", 0.0.0.0, 192.0.2.1], protocol: TCP}
    outcome: rejected
    findings:
      - {is: error host-port-taken, field: "spec.containers[0].ports[0].hostPort", reason: NodePorts, fix: default/holder holds port 8080/TCP}
  - {each: {ip: [192.0.2.2, "::"], protocol: TCP}, verdict: runs}
  - {each: {ip: "", protocol: UDP}, verdict: runs}
---
case: an AppArmor profile, on hosts with and without AppArmor
spec: "securityContext: {appArmorProfile: {type: RuntimeDefault}}"
rows:
  - node: {facts: {appArmor: false}}
    outcome: rejected
    findings:
      - {is: error apparmor-unenforceable, field: spec.securityContext.appArmorProfile, reason: AppArmor, says: not enabled on the host, fix: Remove the profile}
  - {node: {}, outcome: unknown, findings: [{is: unknown apparmor-unenforceable, fact: apparmor, fix: Set appArmor}]}
  - {node: {facts: {appArmor: true}}, verdict: runs}
  - {node: {facts: {appArmor: false}}, spec: "securityContext: {appArmorProfile: {type: Unconfined}}", verdict: runs}
  - node: {facts: {appArmor: false}}
    spec: "containers: [{name: app, image: app, securityContext: {appArmorProfile: {type: Localhost, localhostProfile: p}}}]"
    findings: [{is: error apparmor-unenforceable, field: "spec.containers[0].securityContext.appArmorProfile"}]
  - node: {facts: {appArmor: false}}
    manifest: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: web
        annotations:
          container.apparmor.security.beta.kubernetes.io/app: runtime/default  # <-
      spec: {containers: [{name: app, image: app}]}
    findings: [{is: error apparmor-unenforceable, field: 'metadata.annotations["container.apparmor.security.beta.kubernetes.io/app"]'}]
---
case: spec.os on a mixed fleet
kind: Deployment
pools: {linux: {}, windows: {os: windows}}
rows:
  - spec: "os: {name: windows}"
    verdict: fails-somewhere
    outcome: {linux: rejected, windows: runs}
    findings:
      - {is: error os-not-supported, field: spec.template.spec.os.name, reason: PodOSNotSupported, fix: "Add the nodeSelector kubernetes.io/os: windows"}
  - spec: "os: {name: linux}"
    outcome: {linux: runs, windows: rejected}
    findings: [{is: error os-not-supported, fix: "kubernetes.io/os: linux"}]
  - {spec: "os: {name: windows}\nnodeSelector: {kubernetes.io/os: windows}\n", verdict: runs, outcome: {windows: runs}}
---
# That many workloads share one piece of advice is a test of the reports.
case: a workload names no OS, and the Windows nodes are untainted
spec: "nodeSelector: {}"
pools: {linux: {}, windows: {os: windows}}
verdict: unknown
rows:
  - findings: [{is: unknown os-unspecified, field: spec.nodeSelector, pools: [windows], fix: taint the Windows nodes}]
  - {spec: "securityContext: {runAsUser: 1000, fsGroup: 1000}", findings: [{is: unknown os-unspecified}]}
  - {verdict: runs, pools: {windows: {taints: [{key: os, effect: NoSchedule}]}}, answer: {workloads.0.pools: [{name: linux, findings: []}]}}
---
case: HostProcess is set on the containers only
spec: |
  hostNetwork: true
  containers:
    - name: app
      image: app
      securityContext:
        windowsOptions:
          hostProcess: true  # <-
run: explain
outcome: runs
rows:
  - node: {os: windows}
    answer: {sandbox.config.windows.securityContext.hostProcess: true, containers.app.windows.securityContext.hostProcess: true}
  - node: {}
    answer: {sandbox.config.windows: null, containers.app.windows: null}
    findings:
      - is: warning host-process-ignored
        field: spec.containers[0].securityContext.windowsOptions.hostProcess
        effect: ordinary
        fix: "nodeSelector kubernetes.io/os: windows"
---
case: runAsNonRoot without runAsUser
spec: "securityContext: {runAsNonRoot: true}"
node: {facts: {images: {"app:1": <image>}}}
rows:
  - node: null
    verdict: unknown
    findings: [{is: unknown run-as-non-root, field: spec.securityContext.runAsNonRoot, fact: image-user, fix: set a non-zero runAsUser}]
  - {each: {image: {uid: 65532}}, verdict: runs}
  - each: {image: [{uid: 0}, {}]}
    outcome: container-error
    findings: [{is: error run-as-non-root, says: image will run as root, effect: stays Pending, fix: Set runAsUser}]
  - {each: {image: {username: nginx}}, findings: [{is: error run-as-non-root, says: non-numeric user (nginx)}]}
---
case: runAsNonRoot on Windows
spec: "securityContext: {runAsNonRoot: true}"
node: {os: windows, facts: {images: {"app:1": {username: <user>}}}}
rows:
  - each: {user: ""}
    outcome: runs
    verdict: degraded
    findings: [{is: warning run-as-non-root-no-effect, field: spec.securityContext.runAsNonRoot, fix: runAsUserName to ContainerUser}]
  - {each: {user: ContainerUser}, verdict: runs}
  - {each: {user: containeradministrator}, outcome: container-error, findings: [{is: error run-as-non-root, says: root identity}]}
---
case: the kubelet trims or replaces the name servers
run: explain
outcome: runs
rows:
  - spec: "dnsConfig: {nameservers: [192.0.2.1, 192.0.2.2, 192.0.2.3]}"
    answer: {sandbox.config.dnsConfig.servers: [10.96.0.10, 192.0.2.1, 192.0.2.2], events: [{reason: DNSConfigForming}]}
    findings: [{is: warning dns-trimmed, field: spec.dnsConfig.nameservers, says: "is: 10.96.0.10 192.0.2.1 192.0.2.2", fix: List fewer}]
  - spec: "dnsPolicy: Default"
    node: {facts: {resolvConf: "nameserver 192.0.2.1\nnameserver 192.0.2.2\nnameserver 192.0.2.3\nnameserver 192.0.2.4\n"}}
    findings: [{is: warning dns-trimmed, says: "is: 192.0.2.1 192.0.2.2 192.0.2.3", fix: on the node}]
  - spec: "dnsPolicy: ClusterFirst"
    node: {kubelet: {clusterDNS: []}, facts: {resolvConf: "nameserver 192.0.2.1\n"}}
    answer: {sandbox.config.dnsConfig.servers: [192.0.2.1], events: [{reason: MissingClusterDNS}]}
    findings: [{is: warning no-cluster-dns, field: spec.dnsPolicy, effect: Service names do not resolve, fix: Set clusterDNS}]
---
case: a subPath names a key that its source lacks
spec: |
  volumes: [{name: conf, <source>}]
  containers:
    - name: app
      image: app
      volumeMounts:
        - name: conf
          mountPath: /etc/app.conf
          subPath: <key>  # <-
objects:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: conf}, data: {app.conf: a}}
  - {apiVersion: v1, kind: Secret, metadata: {name: conf}, stringData: {app.conf: a}}
each: {source: ["configMap: {name: conf}", "secret: {secretName: conf}"], key: app.cfg}
outcome: runs
rows:
  - verdict: degraded
    findings: [{is: warning subpath-key-missing, field: "spec.containers[0].volumeMounts[0].subPath", effect: empty directory, fix: one of its keys}]
  - {each: {key: app.conf}, verdict: runs}
  - {each: {source: "configMap: {name: conf, items: [{key: app.conf, path: app.cfg}]}"}, verdict: runs}
  - {objects: [], verdict: runs}
---
case: a pod that asks for a user namespace is admitted, and then gets no sandbox
spec: "hostUsers: false"
outcome: sandbox-error
rows:
  - node: {status: {runtimeHandlers: [{name: "", features: {userNamespaces: false}}]}}
    findings:
      - is: error user-namespaces-unsupported
        field: spec.hostUsers
        reason: FailedCreatePodSandBox
        says: runtime does not support user namespaces
        effect: ContainerCreating
        fix: containerd 2
  - spec: "hostUsers: false\nruntimeClassName: vm\n"
    objects: [{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: vm}, handler: kata}]
    node: {facts: {runtime: {handlers: [{name: "", features: {userNamespaces: true}}, {name: kata}]}}}
    findings: [{is: error user-namespaces-unsupported, says: handler "kata" does not support}]
  - spec: "hostUsers: <value>"
    each: {value: [false, true]}
    node: {kubelet: {featureGates: {UserNamespacesSupport: false}}}
    findings: [{is: error user-namespaces-gate-off, field: spec.hostUsers, fix: Turn on the kubelet's UserNamespacesSupport}]
  - {node: {}, outcome: unknown, findings: [{is: unknown user-namespaces-unsupported, fact: runtime-features}]}
---
case: a pod that asks for a user namespace runs without one
spec: "hostUsers: false"
outcome: runs
verdict: degraded
rows:
  - api: {version: v1.34.3, featureGates: {UserNamespacesSupport: false}}
    findings: [{is: warning host-users-dropped, field: spec.hostUsers, effect: host's user namespace, fix: on the API server}]
  - {run: check --kubelet-version 1.32, findings: [{is: warning host-users-dropped}]}
  - each: {version: [v1.27.16, v1.29.15]}
    node: {version: <version>}
    api: {version: v1.30.14, featureGates: {UserNamespacesSupport: true}}
    findings: [{is: warning host-users-ignored, field: spec.hostUsers, effect: host's users, fix: 1.30 or later}]
  - node: {os: windows, facts: {images: {"app:1": {}}}}
    findings: [{is: warning host-users-ignored, says: Windows, fix: "kubernetes.io/os: linux"}]
---
case: the kubelet passes a user namespace that the runtime cannot make
spec: "hostUsers: false"
node: {status: {runtimeHandlers: [{name: "", features: {userNamespaces: true}}]}}
outcome: runs
verdict: fails
rows:
  - node: {kernel: 5.10.0}
    findings: [{is: error idmap-unsupported, field: spec.hostUsers, effect: the runtime then fails, fix: kernel 6.3}]
  - {node: {kernel: 5.15.0}, findings: [{is: error idmap-unsupported, field: spec.hostUsers, says: token is on tmpfs, fix: kernel 6.3}]}
  - {node: {kernel: 5.15.0}, spec: "hostUsers: false\nautomountServiceAccountToken: false\n", verdict: runs}
  - {node: {kernel: 5.14.0-570.el9.x86_64}, outcome: unknown, verdict: unknown, findings: [{is: unknown idmap-unsupported, fact: idmap-filesystems}]}
  - spec: |
      hostUsers: false
      volumes:
        - {name: share, nfs: {server: files, path: /}}  # <-
      containers: [{name: app, image: app, volumeMounts: [{name: share, mountPath: /share}]}]
    findings: [{is: error idmap-unsupported, field: "spec.volumes[0]", says: is on nfs, fix: Remove the volume or hostUsers}]
  - spec: "hostUsers: false\nsecurityContext: {<id>: 65536}  # <-\n"
    each: {id: [runAsUser, fsGroup]}
    findings: [{is: error id-outside-user-namespace, field: spec.securityContext.<id>, fix: below 65536}]
  - spec: "hostUsers: false\nsecurityContext: {runAsUser: 1, runAsGroup: 65536}  # <-\n"
    findings: [{is: error id-outside-user-namespace, field: spec.securityContext.runAsGroup}]
  - {spec: "hostUsers: false\nsecurityContext: {runAsUser: 65535}\n", verdict: runs}
  - node: {facts: {maxUserNamespaces: 0}}
    findings: [{is: error user-namespaces-disabled, field: spec.hostUsers, fix: Raise that sysctl}]
  - spec: ""
    run: what-if --host-users=false
    verdict: unknown
    outcome: unknown
    findings: [{is: note user-namespaces-disabled, fact: max-user-namespaces}]
---
case: the node's subordinate IDs are unusable, whatever runs there
node: {facts: {subIDs: <range>}}
verdict: runs
rows:
  - each: {range: {first: 100000, count: 7208960}}
    findings: [{is: error subordinate-id-range, field: "", says: 100000 is not a multiple of 65536, effect: NotReady, fix: "kubelet:65536:7208960"}]
  - {each: {range: {first: 0, count: 7208960}}, findings: [{is: error subordinate-id-range, says: greater or equal to 65536}]}
  - {each: {range: {first: 65536, count: 7208961}}, findings: [{is: error subordinate-id-range, says: length 7208961 is not a multiple}]}
  - {each: {range: {first: 65536, count: 7143424}}, findings: [{is: error subordinate-id-range, says: not enough to support 110 pods}]}
  - {each: {range: {first: 65536, count: 7143424}}, node: {kubelet: {maxPods: 109}}}
  - each: {range: {first: 65536, count: 4294901760}}
    findings: [{is: warning subordinate-id-range, effect: draws the last block, fix: Shorten the range by 65536}]
  - {each: {range: {first: 65536, count: 4294901760}}, node: {version: v1.37.3}, findings: [{is: error subordinate-id-range, says: "4294967295"}]}
---
case: an evicted pod's container exits on SIGTERM
manifest: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web, uid: u-1}
  spec:
    restartPolicy: Never
    containers: [{name: app, image: app, resources: {limits: {ephemeral-storage: 1Ki}}}]
  status:  # <-
    phase: Running
    containerStatuses: [{name: app, containerID: "containerd://c1", state: {running: {}}}]
call: status
request:
  runtime:
    sandboxes: [{state: SANDBOX_NOTREADY}]
    containers: [{id: c1, metadata: {name: app}, state: CONTAINER_EXITED, exitCode: <code>}]
    diskUsage: {app: 2048}
rows:
  - each: {code: 0}
    answer: {status: {phase: Succeeded, reason: null}}
    findings: [{is: warning status-reason-lost, field: status.reason, reason: Evicted, effect: counts it as a success, fix: another code than 0}]
  - {each: {code: [1, 143]}, answer: {status: {phase: Failed, reason: Evicted}}}
