# Requests by operation. Each key of a request is there to change the answer, which shows that it is still read.
objects:
  - &runs {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: &app [{name: app, image: "app:1"}]}}
  - &fails
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec: {containers: *app, securityContext: {sysctls: [{name: net.core.somaxconn, value: "1"}]}}
  - &unknown {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: *app, securityContext: {runAsNonRoot: true}}}
  - &windows {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: *app, os: {name: windows}}}
  - &isolated {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop}, spec: {containers: *app, hostUsers: false}}
  - &needy
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default}
    spec: {containers: [{name: app, image: "app:1", envFrom: [{configMapRef: {name: settings}}]}]}
  - &bound
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default, uid: "1"}
    spec: {nodeName: a, containers: *app, activeDeadlineSeconds: 60}
    status: {phase: Pending, startTime: "2026-01-31T12:00:00Z"}
  - &settings {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: default}}
  - &runner {apiVersion: ci.example/v1, kind: Runner, metadata: {name: build}, spec: {podTemplate: {spec: {containers: *app}}}}
  - &a
    apiVersion: v1
    kind: Node
    metadata: {name: a, labels: {kubernetes.io/os: linux}}
    status:
      allocatable: {cpu: "4", memory: 16Gi, pods: "110"}
      nodeInfo: {operatingSystem: linux, kubeletVersion: v1.34.3, kernelVersion: 6.8.0}
  - &b
    apiVersion: v1
    kind: Node
    metadata: {name: b, labels: {kubernetes.io/os: windows}}
    status:
      allocatable: {cpu: "4", memory: 16Gi, pods: "110"}
      nodeInfo: {operatingSystem: windows, kubeletVersion: v1.34.3}
  - &facts {apiVersion: podfate.dev/v1alpha1, kind: NodeFacts, metadata: {name: a}, spec: {runtime: {criVersion: v1alpha2}}}
  - &create {uid: "1", operation: CREATE, namespace: shop, object: *windows}
  - &clear
    uid: "2"
    operation: UPDATE
    subResource: status
    oldObject: {apiVersion: v1, kind: Pod, metadata: {name: web}, status: {phase: Failed, reason: Evicted}}
    object: {apiVersion: v1, kind: Pod, metadata: {name: web}, status: {phase: Failed}}
  - &rejected
    apiVersion: v1
    kind: Pod
    metadata: {name: web, namespace: default, uid: "1"}
    spec: {nodeName: a, containers: *app, securityContext: {sysctls: [{name: net.core.somaxconn, value: "1"}]}}
    status: {phase: Failed, reason: SysctlForbidden, message: 'Pod was rejected: forbidden sysctl: "net.core.somaxconn" not allowlisted'}
  - &pulled {apiVersion: podfate.dev/v1alpha1, kind: NodeFacts, metadata: {name: a}, spec: {images: {"app:1": {uid: 1000}}}}
  - &image
    apiVersion: podfate.dev/v1alpha1
    kind: ImageFacts
    metadata: {name: "app:1"}
    spec: {platforms: [{os: linux, architecture: amd64, cmd: [/app]}]}
  - &listed {apiVersion: podfate.dev/v1alpha1, kind: Inventory, metadata: {name: cluster}, spec: {complete: [{kind: ServiceAccount}]}}
  - &own [{type: pid}, {type: ipc}, {type: network}, {type: user}]
  - &shared [{type: pid}, {type: ipc}, {type: network}]
  - &range [{containerId: 0, hostId: 131072, length: 65536}]
  - &other [{containerId: 1, hostId: 262144, length: 65535}]

requests:
  about: [{}]
  pools:
    - {options: {kubeletVersion: "1.33"}}
    - {cluster: [*a]}
    - {cluster: [*a, {apiVersion: v1, kind: Node, metadata: {name: c}, spec: {taints: 1}}]}
  check:
    - {object: *runs, options: {namespace: shop}}
    - {object: *settings}
    - {object: *unknown}
    - {object: *runs, cluster: [*b]}
    - {object: {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: *app, nodeSelector: {pool: absent}}}, cluster: [*a]}
    - {object: *needy, options: {complete: true}}
    - {object: *needy, options: {complete: true}, manifests: [*settings]}
    - {object: *needy, options: {missing: [{kind: ConfigMap, name: settings}]}}
    - {object: *needy, options: {verbose: true}}
    - {object: *fails, options: {waivers: [{rule: sysctl-forbidden, reason: agreed}]}}
    - {object: *fails, options: {waivers: [{rule: sysctl-forbidden, reason: agreed, kind: Job}]}}
    - {object: *fails, options: {waivers: [{rule: sysctl-forbidden, reason: agreed, namespace: other}]}}
    - {object: *fails, options: {waivers: [{rule: sysctl-forbidden, reason: agreed, name: other}]}}
    - {object: *runner, options: {customKinds: [{kind: Runner, template: spec.podTemplate}]}}
    - {object: *runner, options: {customKinds: [{group: other.example, kind: Runner, template: spec.podTemplate}]}}
    - {object: *fails, options: {now: "2026-01-31T12:00:00Z", waivers: [{rule: sysctl-forbidden, reason: agreed, expires: "2026-01-01"}]}}
    - {object: *unknown, cluster: [*a], options: {nodeImages: [{name: "app:1", uid: 1000}]}}
    - {object: *unknown, cluster: [*a], options: {nodeImages: [{name: "app:1", username: web}]}}
    - object: *fails
      options:
        baseline:
          - kind: Pod
            namespace: default
            name: web
            findings:
              - rule: sysctl-forbidden
                field: spec.securityContext.sysctls[0].name
                message: 'forbidden sysctl: "net.core.somaxconn" not allowlisted'
  admit:
    - {object: *fails}
    - {object: *windows, cluster: [*a, *b], options: {node: b}}
  explain:
    - {object: *runs, options: {keyOfALaterRelease: true}}
    - {object: *fails}
    - {object: *needy, options: {complete: true}}
    - object:
        apiVersion: v1
        kind: Pod
        metadata: {name: critical}
        spec:
          nodeName: a
          priorityClassName: system-node-critical
          containers: &large [{name: app, image: "app:1", resources: {requests: {cpu: "3"}}}]
      cluster:
        - *a
        - {apiVersion: v1, kind: Pod, metadata: {name: hog, uid: "2"}, spec: {nodeName: a, containers: *large}, status: {phase: Running}}
  what-if:
    - {object: *runs, cluster: [*a], options: {whatIf: {hostUsers: false}}}
    - {object: *isolated, options: {whatIf: {kubeletVersion: "1.30"}}}
    - {object: *isolated, options: {whatIf: {featureGates: {UserNamespacesSupport: false}}}}
    - object:
        apiVersion: v1
        kind: Pod
        metadata: {name: web, uid: "1"}
        spec: {nodeName: a, nodeSelector: {pool: gone}, containers: *app}
        status: {phase: Running}
      cluster: [*a]
      options: {whatIf: {restart: true}}
    - {object: *settings, options: {whatIf: {restart: true}}}
    - {object: *runs, options: {whatIf: {podSecurity: restricted}}}
    - {object: *isolated, options: {whatIf: {controlPlaneVersion: "1.30"}}}
    - {object: *isolated, cluster: [*a, *b], options: {whatIf: {kubeletVersion: "1.30", pools: [b]}}}
  status:
    - {object: *bound, runtime: {}, cluster: [*a], options: {now: "2026-01-31T13:00:00Z"}}
  preserve:
    - {oldStatus: {phase: Failed, reason: Evicted}, newStatus: {phase: Failed}}
  snapshot:
    - {cluster: [*a, *facts]}
    - {cluster: [*a], scope: {namespaces: [default]}, objects: [*settings], listed: [{kind: ConfigMap, namespace: default}]}
  reduce:
    - {object: *a}
    - {object: *runner}
    - {object: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {mode: fast}}, keysOnly: true}
    - {object: *pulled, imagesApart: true}
  references:
    - {object: *needy}
  diagnose:
    - {object: *bound, cluster: [*a], node: false}
    - object: *bound
      cluster: [*a]
      events:
        - type: Warning
          reason: FailedAttachVolume
          message: timed out
          count: 2
          lastTimestamp: "2026-01-31T12:00:00Z"
          involvedObject: {uid: "1"}
  review:
    - {request: *create, cluster: [*a], mode: deny}
    - {request: *create, cluster: [*a], mode: deny, stale: true}
    - {request: *create, cluster: [*a], mode: warn, phase: validating}
    - {request: *clear, phase: mutating, preserveStatus: true}
    - {request: {operation: CREATE}}
    - request:
        uid: "3"
        operation: CREATE
        namespace: shop
        object:
          apiVersion: batch/v1
          kind: Job
          metadata: {name: web}
          spec: {template: {spec: {containers: *app, restartPolicy: Never, serviceAccountName: absent}}}
      cluster: [*a, *listed, {apiVersion: v1, kind: Namespace, metadata: {name: shop}}]
      mode: deny
      catchingUp: true
  audit:
    - {object: *isolated, sandbox: {namespaces: *shared}, mode: enforce}
    - {object: *isolated, sandbox: {namespaces: *shared}, mode: enforce, exemptNamespaces: [shop]}
    - {object: *isolated, sandbox: {namespaces: *own, containerNamespaces: *shared}, mode: audit}
    - {object: *isolated, sandbox: {namespaces: *own, idMaps: {uids: *other, gids: *range}, requestedIdMaps: {uids: *range, gids: *range}}}
    - {object: *isolated, sandbox: {namespaces: *own, idMaps: {uids: *range, gids: *other}, requestedIdMaps: {uids: *range, gids: *range}}}
    - object: &networked {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: *app, hostNetwork: true}}
      sandbox: {runtime: containerd, namespaces: &pinned [{type: pid}, {type: ipc}, {type: network, path: /run/netns/a}]}
    - {object: *networked, sandbox: {runtime: cri-o, namespaces: *pinned}}
  audit-node:
    - {facts: *facts}
    - {facts: *facts, node: *b}
  rules:
    - {}
    - {id: sysctl-forbidden}
  verify:
    - {object: *rejected, cluster: [*a]}
    - object: *bound
      cluster: [*a]
      events: [{type: Warning, reason: FailedCreatePodSandBox, message: refused, involvedObject: {uid: "1"}}]
  select:
    - {objects: [*runs, *settings]}
  triage:
    - {objects: [*rejected], events: [], target: {kind: Pod, name: web}}
  waivers:
    - {waived: [], options: {now: "2026-01-31T12:00:00Z", waivers: [{rule: sysctl-forbidden, reason: agreed, expires: "2026-01-01"}]}}
    - waived: [{kind: Pod, namespace: default, name: web, rule: sysctl-forbidden}]
      options: {waivers: [{rule: sysctl-forbidden, reason: agreed}]}
  combine:
    - {verdicts: [runs, fails], readiness: [ready, blocked]}
  context:
    - {kinds: [ResourceQuota, Deployment]}
  gaps:
    - {namespaces: [shop], skipped: [{apiVersion: ci.example/v1, kind: Runner, name: build}]}
  images:
    - {object: *runs, cluster: [*image]}
  survey:
    - {scope: {namespaces: [shop], secretKeys: true}}
    - {scope: {allNamespaces: true}}
