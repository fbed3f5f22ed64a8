case: a policy on pods refuses only once the controller makes one
kind: Deployment
spec: |
  containers:
    - {name: app, image: "app:1"}
    - name: logs
      image: <image>  # <-
each: {image: "logs:latest", action: Deny}
objects:
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: pinned}
    spec:
      matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
      variables: [{name: all, expression: object.spec.containers}]
      validations: [{expression: "variables.all.all(c, !c.image.endsWith(':latest'))", message: pin the image}]
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: everywhere}
    spec: {policyName: pinned, validationActions: [<action>]}
rows:
  - stage: controller
    findings:
      - is: error admission-policy-denied
        field: "spec.template.spec.containers[1].image"
        says: "ValidatingAdmissionPolicy 'pinned' with binding 'everywhere' denied request: pin the image"
        fix: Meet ValidatingAdmissionPolicy pinned
        effect: FailedCreate
    answer: {workloads.0.pools.0.findings.0.policy: pinned}
  - {each: {image: "logs:2"}, verdict: runs}
  - each: {action: Warn}
    starts: true
    findings: [{is: warning admission-policy-reported, field: "spec.template.spec.containers[1].image", effect: nobody sees it, fix: before it denies}]
  - {each: {action: Audit}, verdict: runs, findings: [{is: note admission-policy-reported}]}
  - config: {waivers: [{rule: admission-policy-denied.pinned, reason: agreed}]}
    findings: [{is: waived admission-policy-denied}]
  - config: {waivers: [{rule: admission-policy-denied.another, reason: agreed}]}
    findings: [{is: error admission-policy-denied}]
---
case: each object from the manifest to the pod is a request of its own
objects:
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: none}
    spec:
      matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: ["*"], apiVersions: [v1], resources: [<resource>]}]}
      validations: [{expression: "false"}]
  - {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: b}, spec: {policyName: none, validationActions: [Deny]}}
rows:
  - {kind: Deployment, each: {resource: deployments}, stage: api-server, findings: [{is: error admission-policy-denied}]}
  - {kind: Deployment, each: {resource: replicasets}, stage: controller, findings: [{is: error admission-policy-denied, effect: ReplicaSetCreateError}]}
  - {kind: Deployment, each: {resource: jobs}, verdict: runs}
  - {running: true, each: {resource: pods}, verdict: runs}
---
case: what podfate was not told leaves a policy undecided
each: {selector: [{}], action: Deny}
objects:
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: open}
    spec:
      matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
      validations: [{expression: "<expression>"}]
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: b}
    spec: {policyName: open, validationActions: [<action>], matchResources: {namespaceSelector: <selector>}}
rows:
  - each: {expression: "request.userInfo.username == 'admin'"}
    verdict: unknown
    findings: [{is: unknown admission-policy-undecided, field: "", says: who applies the manifest, fact: admission-policy-inputs, fix: waive}]
  - {each: {expression: "request.userInfo.username == 'admin'", action: Warn}, verdict: runs}
  - {each: {expression: "request.userInfo.username == 'admin' || true"}, verdict: runs}
  - {each: {expression: "request.userInfo.username.endsWith(':replicaset-controller')"}, kind: Deployment, verdict: runs}
  - {each: {expression: "authorizer.requestResource.check('use').allowed()"}, findings: [{is: unknown admission-policy-undecided, says: RBAC}]}
  - {each: {expression: "object.spec.("}, findings: [{is: unknown admission-policy-undecided, says: cannot read}]}
  - {each: {expression: "namespaceObject.metadata.labels.team == 'a'"}, findings: [{is: unknown admission-policy-undecided, says: labels of the namespace}]}
  - {each: {expression: "false", selector: [{matchLabels: {env: prod}}]}, findings: [{is: unknown admission-policy-undecided, says: labels of the namespace}]}
  - {each: {expression: "false", selector: [{matchLabels: {env: prod, kubernetes.io/metadata.name: shop}}]}, verdict: runs}
  - each: {expression: "object.spec.containers[0].image.startsWith('registry.example/')"}
    call: check
    request: {release: {unresolved: {texts: ["${X}"]}}}
    spec: "containers: [{name: app, image: '${X}/web:1'}]"
    findings: [{is: unknown admission-policy-undecided}, {is: unknown value-not-given}]
---
case: a workload that the cluster has is updated
kind: Deployment
each: {name: web, operation: UPDATE, expression: "false"}
objects:
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: <name>}}
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: frozen}
    spec:
      matchConstraints: {resourceRules: [{operations: [<operation>], apiGroups: [apps], apiVersions: [v1], resources: [deployments]}]}
      validations: [{expression: "<expression>"}]
  - {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: b}, spec: {policyName: frozen, validationActions: [Deny]}}
rows:
  - findings: [{is: error admission-policy-denied}]
  - {each: {name: other}, verdict: runs}
  - {each: {operation: CREATE}, verdict: runs}
  - {each: {expression: object.spec.replicas >= oldObject.spec.replicas}, findings: [{is: unknown admission-policy-undecided, says: the object that is updated}]}
---
case: an update is compared with what runs
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: <replicas>
    selector: {matchLabels: {app: web}}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, uid: "1"}
    spec:
      replicas: 3
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: growing}
    spec:
      matchConstraints: {resourceRules: [{operations: [UPDATE], apiGroups: [apps], apiVersions: [v1], resources: [deployments]}]}
      validations: [{expression: object.spec.replicas >= oldObject.spec.replicas}]
  - {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: b}, spec: {policyName: growing, validationActions: [Deny]}}
rows:
  - {each: {replicas: 2}, findings: [{is: error admission-policy-denied}]}
  - {each: {replicas: [4, "null"]}, verdict: runs}
