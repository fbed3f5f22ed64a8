case: a container that is put in front
kind: Deployment
spec: |
  containers:  # <- list
    - name: app
      image: app
      securityContext:
        runAsUser: <user>  # <- own
each: {user: 1000, added: 1000}
objects:
  - apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: proxy}
    spec:
      matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
      mutations:
        - patchType: JSONPatch
          jsonPatch:
            expression: >
              [JSONPatch{op: 'add', path: '/spec/securityContext/runAsNonRoot', value: true},
               JSONPatch{op: 'add', path: '/spec/containers/0', value: Object.spec.containers{name: 'proxy', image: 'proxy',
                 securityContext: Object.spec.containers.securityContext{runAsUser: <added>}}}]
  - {apiVersion: admissionregistration.k8s.io/v1beta1, kind: MutatingAdmissionPolicyBinding, metadata: {name: b}, spec: {policyName: proxy}}
rows:
  - verdict: runs
  - each: {user: 0}
    stage: kubelet
    findings: [{is: error run-as-non-root, at: own, field: "spec.template.spec.containers[0].securityContext.runAsUser"}]
  - each: {added: 0}
    findings: [{is: error run-as-non-root, at: list, field: spec.template.spec.containers, fix: MutatingAdmissionPolicy proxy adds}]
---
case: a change that is not known leaves the later policies undecided
each: {condition: "request.userInfo.username != 'admin'"}
objects:
  - apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: label}
    spec:
      matchConstraints: &pods {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
      matchConditions: [{name: only, expression: "<condition>"}]
      mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: "Object{metadata: Object.metadata{labels: {'team': 'a'}}}"}}]
  - {apiVersion: admissionregistration.k8s.io/v1beta1, kind: MutatingAdmissionPolicyBinding, metadata: {name: b}, spec: {policyName: label}}
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: labelled}
    spec: {matchConstraints: *pods, validations: [{expression: "object.metadata.?labels.?team.hasValue()"}]}
  - {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: b}, spec: {policyName: labelled, validationActions: [Deny]}}
rows:
  - findings:
      - {is: unknown admission-policy-undecided, says: "how MutatingAdmissionPolicy 'label' changes the Pod"}
      - {is: unknown admission-policy-undecided, says: what a mutating policy changes}
  - {each: {condition: "true"}, verdict: runs}
  - {each: {condition: "false"}, findings: [{is: error admission-policy-denied}]}
---
case: a patch that doubles the object again and again
objects:
  - apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: grow}
    spec:
      matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
      mutations:
        - patchType: JSONPatch
          jsonPatch: {expression: "'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMN'.split('').map(key, JSONPatch{op: 'copy', from: '/spec', path: '/spec/' + key})"}
  - {apiVersion: admissionregistration.k8s.io/v1beta1, kind: MutatingAdmissionPolicyBinding, metadata: {name: b}, spec: {policyName: grow}}
findings: [{is: unknown admission-policy-undecided, says: copies more}]
