case: a ValidatingPolicy on pods, and the rule that Kyverno derives for controllers
kind: Deployment
spec: |
  hostPID: <shared>  # <-
each: {shared: true, action: Deny, autogen: [{}], exempt: other, admission: true}
objects:
  - apiVersion: policies.kyverno.io/v1
    kind: ValidatingPolicy
    metadata: {name: no-host}
    spec:
      validationActions: [<action>]
      autogen: <autogen>
      evaluation: {admission: {enabled: <admission>}}
      matchConstraints: {resourceRules: [{operations: [CREATE, UPDATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
      validations: [{expression: "!object.spec.?hostPID.orValue(false)", messageExpression: "'not in ' + object.metadata.namespace"}]
  - apiVersion: policies.kyverno.io/v1
    kind: PolicyException
    metadata: {name: agreed}
    spec:
      policyRefs: [{kind: ValidatingPolicy, name: no-host}]
      matchConditions: [{name: named, expression: "object.metadata.name.startsWith('<exempt>')"}]
rows:
  - stage: api-server
    findings: [{is: error admission-policy-denied, field: spec.template.spec.hostPID, says: "Policy no-host failed: not in default"}]
  - each: {autogen: [{podControllers: {controllers: [jobs]}}]}
    stage: controller
    findings: [{is: error admission-policy-denied, field: spec.template.spec.hostPID}]
  - {each: {shared: false}, verdict: runs}
  - {each: {action: Audit}, verdict: runs}
  - {each: {exempt: web}, verdict: runs}
  - {each: {admission: false}, verdict: runs}
  - {run: check --namespace kube-system, verdict: runs}
---
case: an exception that allows some images
each: {image: "tool:1"}
spec: "containers: [{name: app, image: '<image>'}]"
objects:
  - apiVersion: policies.kyverno.io/v1
    kind: NamespacedValidatingPolicy
    metadata: {name: listed, namespace: default}
    spec:
      matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
      validations: [{expression: "object.spec.containers.all(c, c.image in exceptions.allowedImages)"}]
  - {apiVersion: policies.kyverno.io/v1, kind: PolicyException, metadata: {name: tool}, spec: {policyRefs: [{kind: NamespacedValidatingPolicy, name: listed}], images: ["tool:1"]}}
rows:
  - verdict: runs
  - {each: {image: "tool:2"}, findings: [{is: error admission-policy-denied, says: failed at index 0}]}
  - {each: {image: "tool:2"}, run: check --namespace shop, verdict: runs}
---
case: a MutatingPolicy changes the controller before a ValidatingPolicy sees it
kind: <kind>
each: {kind: [Pod, Deployment, StatefulSet], value: "false"}
objects:
  - apiVersion: policies.kyverno.io/v1
    kind: MutatingPolicy
    metadata: {name: no-token}
    spec:
      matchConstraints: &pods {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
      mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: "Object{spec: Object.spec{automountServiceAccountToken: <value>}}"}}]
  - apiVersion: policies.kyverno.io/v1
    kind: ValidatingPolicy
    metadata: {name: without-token}
    spec: {matchConstraints: *pods, validations: [{expression: "!object.spec.?automountServiceAccountToken.orValue(true)"}]}
rows:
  - verdict: runs
  - {each: {value: "true"}, findings: [{is: error admission-policy-denied, fix: MutatingPolicy no-token adds}]}
---
case: a policy that calls the cluster is undecided
objects:
  - apiVersion: policies.kyverno.io/v1
    kind: ValidatingPolicy
    metadata: {name: listed}
    spec:
      matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
      validations: [{expression: "resource.Get('v1', 'configmaps', 'default', 'open').data.open == 'yes'"}]
findings: [{is: unknown admission-policy-undecided}]
