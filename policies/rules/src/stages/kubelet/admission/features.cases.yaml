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
  - {node: {version: v1.33.0}, verdict: runs, findings: [{is: error kubelet-will-not-start}]}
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
  - {node: {os: windows, facts: {images: {app: {}, 'app:1': {}}}}, findings: [{is: error pod-level-resources-unsupported, says: not supported on Windows}]}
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
