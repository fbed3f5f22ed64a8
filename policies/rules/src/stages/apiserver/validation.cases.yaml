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
case: a spread key that is also in the selector
spec: "topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, matchLabelKeys: [tier], labelSelector: {matchLabels: {tier: a}}}]"
rows:
  # The pod has no such label, so the server adds nothing to the selector.
  - {api: {version: 1.34.3}, verdict: runs}
  - api: {version: 1.33.4}
    findings: [{is: error invalid-placement, field: "spec.topologySpreadConstraints[0].matchLabelKeys[0]", says: exists in both}]
