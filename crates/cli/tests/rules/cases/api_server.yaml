# What the API server does to a manifest, and what podfate says of the manifest itself.
case: a value that validation refuses
outcome: invalid
verdict: fails
rows:
  - spec: "serviceAccountName: Web_User"
    findings: [{is: error invalid-metadata, field: spec.serviceAccountName, effect: no pod is created, fix: Correct the value}]
  - spec: "containers: [{name: app, image: app, imagePullPolicy: always}]"
    findings: [{is: error invalid-container, field: "spec.containers[0].imagePullPolicy", fix: "Did you mean Always?"}]
  - spec: "containers: [{name: app}]"
    findings: [{is: error invalid-container, field: "spec.containers[0].image", says: Required value, fix: Set image}]
  - spec: "containers: [{name: app, image: a}, {name: app, image: b}]"
    findings: [{is: error invalid-container, field: "spec.containers[1].name", says: Duplicate value, fix: remove one}]
  - spec: "containers: [{name: app, image: app, env: [{name: A, valueFrom: {fieldRef: {fieldPath: status.podIp}}}]}]"
    findings:
      - {is: error invalid-environment, field: "spec.containers[0].env[0].valueFrom.fieldRef.fieldPath", fix: "Did you mean status.podIP?"}
  - spec: "containers: [{name: app, image: app, volumeMounts: [{name: data, mountPath: /data}]}]"
    findings: [{is: error invalid-volume, field: "spec.containers[0].volumeMounts[0].name", fix: Add an entry named data}]
  - spec: "containers: [{name: app, image: app, resources: {requests: {cpu: 2}, limits: {cpu: 1}}}]"
    findings:
      - {is: error invalid-resources, field: "spec.containers[0].resources.requests.cpu", says: less than or equal to cpu limit, fix: amounts}
  - manifest: "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {dnsPolicy: None, containers: [{name: a, image: a}]}}  # <-"
    findings: [{is: error invalid-network, field: spec.dnsConfig, fix: Set dnsConfig}]
  - spec: "tolerations: [{key: a, operator: Exists, effect: NoShedule}]"
    findings: [{is: error invalid-placement, field: "spec.tolerations[0].effect", fix: "Did you mean NoSchedule?"}]
  - spec: "securityContext: {runAsUser: -1}"
    findings: [{is: error invalid-security, field: spec.securityContext.runAsUser, says: between 0 and 2147483647, fix: Correct the setting}]
  - spec: |
      hostUsers: false
      <namespace>: true  # <-
    each: {namespace: [hostNetwork, hostPID, hostIPC]}
    findings: [{is: error invalid-user-namespace, field: spec.<namespace>, says: "when `hostUsers` is false", fix: change hostUsers}]
  - spec: |
      os: {name: windows}
      containers:
        - name: app
          image: app
          securityContext:
            privileged: false  # <-
    findings:
      - {is: error invalid-for-os, field: "spec.containers[0].securityContext.privileged", says: windows pod, fix: even if it is false}
  - spec: "securityContext: {windowsOptions: {hostProcess: true}}"
    findings:
      - {is: error invalid-windows-options, field: spec.securityContext.windowsOptions.hostProcess, says: hostNetwork must be true, fix: needs hostNetwork}
---
case: priority classes
rows:
  - {spec: "priorityClassName: gold", verdict: runs}
  - spec: "priorityClassName: gold"
    run: check --complete
    outcome: invalid
    findings: [{is: error priority-class-refused, field: spec.priorityClassName, says: no PriorityClass with name gold, fix: Create the PriorityClass}]
  - spec: "priorityClassName: gold\npriority: 5  # <-\n"
    objects: [{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gold}, value: 100}]
    findings: [{is: error priority-class-refused, field: spec.priority, fix: Remove priority}]
---
case: runtime classes
objects:
  - {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: vm}, handler: kata, scheduling: {nodeSelector: {vm: "1"}}}
rows:
  - spec: "runtimeClassName: other"
    run: check --complete
    outcome: invalid
    findings: [{is: error runtime-class-refused, field: spec.runtimeClassName, says: not found, fix: Create the RuntimeClass}]
  - spec: "runtimeClassName: vm\nnodeSelector: {vm: '0'}  # <-\n"
    findings: [{is: error runtime-class-refused, field: spec.nodeSelector.vm, says: conflict, fix: the RuntimeClass sets it}]
  - {spec: "runtimeClassName: vm", pools: {plain: {}, vms: {labels: {vm: "1"}}}, outcome: {vms: runs}}
  - {spec: "runtimeClassName: vm", run: explain, answer: {sandbox.runtimeHandler: kata}}
---
case: a field behind a gate follows the API server's gate, not the kubelet's
spec: "hostnameOverride: other.example"
node: {kubelet: {featureGates: {HostnameOverride: <kubelet>}}}
api: {version: v1.34.3, featureGates: {HostnameOverride: <api>}}
run: explain
rows:
  - {each: {api: true, kubelet: true}, answer: {sandbox.config.hostname: other.example}}
  - each: {api: false, kubelet: [true, false]}
    answer: {sandbox.config.hostname: web}
    findings: [{is: warning field-dropped, field: spec.hostnameOverride, says: gate is off, fix: Turn on HostnameOverride}]
  - each: {api: true, kubelet: false}
    answer: {sandbox.config.hostname: web}
    findings: [{is: warning field-ignored, field: spec.hostnameOverride, fix: kubelet has HostnameOverride on}]
---
case: a near miss is a warning, and a field that is merely new is none
rows:
  - {spec: "hostuser: false", verdict: degraded, findings: [{is: warning misspelt-field, field: spec.hostuser, fix: "Did you mean `hostUsers`?"}]}
  - spec: "securityContext: {privileged: true}"
    findings: [{is: warning misspelt-field, field: spec.securityContext.privileged, fix: each container's securityContext}]
  - {spec: "fieldOfALaterRelease: true", verdict: runs}
---
case: what was assumed is said in verbose output only
spec: "containers: [{name: app, image: app, envFrom: [{secretRef: {name: keys}}]}]"
verdict: runs
rows:
  - {answer: {workloads.0.pools.0.findings: []}}
  - run: check --verbose
    findings: [{is: note assumed-to-exist, field: "spec.containers[0].envFrom[0]", says: Secret "keys", fix: --complete}]
---
case: waivers by annotation
manifest: |
  apiVersion: v1
  kind: Pod
  metadata:
    name: web
    annotations:
      waive.podfate.dev/<rule>: "<reason>"  # <-
  spec:
    securityContext: {sysctls: [{name: net.core.somaxconn, value: "1"}]}
    containers: [{name: app, image: app}]
outcome: rejected
rows:
  - {each: {rule: sysctl-forbidden, reason: allowed next week}, verdict: runs, findings: [{is: waived sysctl-forbidden}]}
  - {each: {rule: dns-trimmed, reason: another rule}, verdict: fails, findings: [{is: error sysctl-forbidden}]}
  - each: {rule: sysctl-forbiden, reason: misspelt}
    verdict: fails
    findings:
      - {is: error sysctl-forbidden}
      - is: note waiver-ignored
        field: metadata.annotations["waive.podfate.dev/sysctl-forbiden"]
        says: did you mean sysctl-forbidden?
        fix: "waive.podfate.dev/RULE-ID: the reason"
  - {each: {rule: sysctl-forbidden, reason: " "}, verdict: fails, findings: [{is: error sysctl-forbidden}, {is: note waiver-ignored, says: no reason}]}
---
case: the port of a probe
spec: "containers: [{name: app, image: app, readinessProbe: {<action>}}]"
rows:
  - each: {action: "httpGet: {port: '8080'}"}
    findings: [{is: error invalid-container, field: "spec.containers[0].readinessProbe.httpGet.port", says: one letter}]
  - each: {action: "tcpSocket: {port: 0}"}
    findings: [{is: error invalid-container, field: "spec.containers[0].readinessProbe.tcpSocket.port"}]
  - {each: {action: ["httpGet: {port: http}", "grpc: {port: 9000}"]}, verdict: runs}
