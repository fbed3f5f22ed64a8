case: a variable where it can stop the pod
call: check
request: {release: {unresolved: {texts: ["${X}"]}}}
kind: Deployment
verdict: unknown
starts: null
findings: [{is: unknown value-not-given, says: "${X}", fact: release-variables, fix: environments.NAME.variables}]
rows:
  - spec: "containers: [{name: app, image: '${X}/web:1'}]"
    findings: [{is: unknown value-not-given, field: "spec.template.spec.containers[0].image", fix: --cluster}]
  - spec: "containers: [{name: '${X}', image: app}]"
  - spec: "containers: [{name: app, image: app, command: ['${X} a']}]"
  - spec: "containers: [{name: app, image: app, ports: [{containerPort: '${X}'}]}]"
  - spec: "containers: [{name: app, image: app, resources: {requests: {memory: 1Gi}, limits: {memory: '${X}'}}}]"
  - {spec: "containers: [{name: app, image: app, resources: {requests: {cpu: '${X}'}, limits: {cpu: 64}}}]", node: {}}
  - spec: "securityContext: {runAsUser: '${X}', supplementalGroups: [5, '${X}']}"
  - spec: "securityContext: {seccompProfile: {type: '${X}', localhostProfile: a}}"
  - spec: "securityContext: '${X}'"
  - each:
      use: ["envFrom: [{secretRef: {name: '${X}'}}]", "env: [{name: A, valueFrom: {configMapKeyRef: {name: '${X}', key: a}}}]"]
    spec: "containers: [{name: app, image: app, <use>}]"
    request: {options: {complete: true}}
  - spec: |
      volumes: [{name: a, projected: {sources: [{secret: {name: '${X}'}}]}}]
      containers: [{name: app, image: app, volumeMounts: [{name: a, mountPath: /a}]}]
    request: {options: {complete: true}}
  - spec: "serviceAccountName: ${X}"
  - {spec: "nodeSelector: {disk: '${X}'}", node: {labels: {disk: ssd}}}
  - {spec: "nodeSelector: {'${X}': ssd}", node: {}}
  - {spec: "nodeName: ${X}", node: {}}
  - {spec: "tolerations: [{key: '${X}', operator: Exists}]", node: {taints: [{key: gpu, effect: NoSchedule}]}}
  - manifest: |
      {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {volumes: [{name: '${X}', emptyDir: {}}],
       containers: [{name: a, image: a, volumeMounts: [{name: data, mountPath: /d}]}]}}
  - spec: "containers: [{name: app, image: app, resources: {limits: {memory: '${X}'}}}]"
    objects: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {limits.memory: 8Gi}}}]
  - spec: "securityContext: {runAsNonRoot: true, runAsUser: '${X}'}"
    objects:
      - {apiVersion: podfate.dev/v1alpha1, kind: ImageFacts, metadata: {name: "app:1"}, spec: {platforms: [{os: linux, architecture: amd64, cmd: [/app]}]}}
  - manifest: |
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: '${X}', namespace: '${X}'}
      spec:
        replicas: '${X}'
        selector: {matchLabels: {app: '${X}'}}
        template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
        volumeClaimTemplates:
          - {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: '${X}'}}}}
---
case: a variable that is only handed on
call: check
request: {release: {unresolved: {texts: ["${X}"]}}}
manifest: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web, annotations: {host: 'web.${X}'}}
  spec:
    containers: [{name: app, image: app, command: [serve, '${X}'], args: ['${X}'], env: [{name: A, value: '${X}'}]}]
verdict: runs
---
case: a placeholder that the release does not list is taken at its word
call: check
request: {release: {unresolved: {texts: ["${X}"]}}}
rows:
  - {spec: "containers: [{name: app, image: '${Y}/web'}]", findings: [{is: error image-unusable}]}
  - {spec: "priority: ${Y}", refused: a whole number}
  - {spec: "priority: 1", request: {release: {unresolved: {text: []}}}, refused: unknown field}
---
case: what does not depend on a variable stays
call: check
request: {release: {unresolved: {texts: ["${X}"]}}}
rows:
  - manifest: |
      apiVersion: v1
      kind: Pod
      metadata: {name: '${X}'}
      spec:
        nodeSelector: {disk: '${X}'}
        containers:
          - {name: a, image: a, resources: {limits: {memory: '${X}'}}}
          - {name: b, image: '${X}/b', resources: {requests: {memory: '${X}'}, limits: {memory: 100m}}}  # <-
    verdict: fails
    stage: runtime
    findings: [{is: error memory-limit-too-low, field: "spec.containers[1].resources.limits.memory"}, {is: unknown value-not-given}]
  - manifest: "{apiVersion: v1, kind: Pod, metadata: {name: '${X}'}, spec: {nodeSelector: {disk: nvme}, containers: [{name: a, image: a}]}}"
    node: {labels: {disk: ssd}}
    verdict: unschedulable
    findings: [{is: warning unschedulable}, {is: unknown value-not-given}]
  - manifest: |
      apiVersion: batch/v1
      kind: Job
      metadata: {name: '${X}'}
      spec: {template: {spec: {restartPolicy: Never, containers: [{name: '${X}', image: '${X}', securityContext: {runAsUser: '${X}', privileged: true}}]}}}
    objects: [{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {pod-security.kubernetes.io/enforce: baseline}}}]
    verdict: fails
    findings: [{is: error pod-security-refused, says: privileged}, {is: unknown value-not-given}]
  - manifest: "{apiVersion: v1, kind: Pod, metadata: {name: '${X}'}, spec: {dnsPolicy: Cluster, containers: [{name: a, image: a}]}}"
    outcome: invalid
    findings: [{is: error invalid-network}, {is: unknown value-not-given}]
---
case: a variable may keep the pod off the pool where it fails
call: check
request: {release: {unresolved: {texts: ["${X}"]}}}
spec: |
  nodeSelector: {pool: '${X}'}
  securityContext: {sysctls: [{name: kernel.msgmax, value: '1'}]}
pools: {tuned: {kubelet: {allowedUnsafeSysctls: [kernel.msgmax]}}, plain: {kubelet: {allowedUnsafeSysctls: []}}}
verdict: unknown
findings: [{is: unknown value-not-given}]
---
case: an object that makes no pod may hold a variable
call: check
manifest: "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {resources: {requests: {storage: '${X}'}}}}"
rows:
  - {request: {release: {unresolved: {texts: ["${X}"]}}}, answer: {workloads: []}}
  - {refused: a quantity}
---
case: Helm values that were not given
call: check
request: {release: {unresolved: {values: [Secret shop/web-values]}}}
spec: "containers: [{name: app, image: ':', resources: {limits: {memory: 100m, cpu: ''}}}]"
rows:
  - verdict: unknown
    findings: [{is: unknown value-not-given, says: Secret shop/web-values, fact: release-values}]
  - request: {release: {unresolved: {fixed: ["spec.containers[0].resources.limits.memory"]}}}
    verdict: fails
    findings: [{is: error memory-limit-too-low}, {is: unknown value-not-given}]
  - request: {release: {unresolved: {fixed: ["spec.containers[0].resources"]}}}
    refused: a quantity
---
case: ko names its image before the manifest is applied
spec: "containers: [{name: app, image: 'ko://example.com/cmd/web'}]"
rows:
  - {verdict: runs}
  - {running: true, findings: [{is: error image-unusable}]}
---
case: what-if judges the object as it renders after the change
call: what-if
spec: "restartPolicy: Always"
request: {options: {whatIf: {kubeletVersion: "1.35"}}}
rows:
  - verdict: ready
  - request:
      after: {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: App}]}}
    verdict: blocked
    answer: {workloads.0.before: runs, workloads.0.after: fails}
    findings: [{is: error image-unusable}]
  - request: {release: {unresolved: {values: [Secret shop/web-values]}}}
    verdict: unknown
    findings: [{is: unknown value-not-given}]
