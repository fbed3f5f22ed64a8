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
---
case: the second round does not bring back the token's volume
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
              [JSONPatch{op: 'remove', path: '/spec/<removed>'},
               JSONPatch{op: 'add', path: '/spec/containers/-', value: Object.spec.containers{name: 'proxy', image: 'proxy'}}]
  - {apiVersion: admissionregistration.k8s.io/v1beta1, kind: MutatingAdmissionPolicyBinding, metadata: {name: b}, spec: {policyName: proxy}}
rows:
  - {each: {removed: volumes/0}, stage: api-server, findings: [{is: error invalid-volume, says: 'Not found: "kube-api-access-xxxxx"'}]}
  - {each: {removed: dnsPolicy}, verdict: runs}
---
case: a change that may be made leaves open the failures that it would prevent
kind: Deployment
each: {condition: "authorizer.group('').resource('pods').check('get').allowed()", user: 1000, pod: "{}", own: "{}"}
spec: |
  securityContext: <pod>
  containers: [{name: app, image: app, resources: <own>}]
objects:
  - apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: mend}
    spec:
      matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
      matchConditions: [{name: only, expression: "<condition>"}]
      mutations:
        - patchType: JSONPatch
          jsonPatch:
            expression: >
              [JSONPatch{op: 'add', path: '/spec/securityContext/runAsUser', value: <user>},
               JSONPatch{op: 'add', path: '/spec/tolerations/-', value: Object.spec.tolerations{operator: 'Exists'}}]
  - {apiVersion: admissionregistration.k8s.io/v1beta1, kind: MutatingAdmissionPolicyBinding, metadata: {name: b}, spec: {policyName: mend}}
rows:
  - each: {pod: &root "{runAsNonRoot: true, runAsUser: 0}"}
    verdict: unknown
    findings: &open
      - {is: unknown admission-policy-undecided}
      - {is: unknown run-as-non-root, effect: "MutatingAdmissionPolicy mend may change `securityContext`"}
  - {each: {pod: *root, condition: "true", user: "size(object.metadata.ownerReferences[0].uid)"}, verdict: unknown, findings: *open}
  - {each: {pod: *root, condition: "true"}, verdict: runs}
  - {each: {pod: *root, condition: "false"}, findings: [{is: error run-as-non-root}]}
  - node: &tainted {taints: [{key: team, effect: NoSchedule}]}
    verdict: unknown
    findings: [{is: unknown admission-policy-undecided}]
  - {each: {condition: "false"}, node: *tainted, verdict: unschedulable, findings: [{is: warning unschedulable}]}
  # It does not touch resources, and an invalid template never makes a pod.
  - each: {own: "{limits: {memory: 100m}}"}
    verdict: fails
    findings: [{is: error memory-limit-too-low}, {is: unknown admission-policy-undecided}]
  - each: {pod: "{runAsUser: -1}"}
    verdict: fails
    findings: [{is: error invalid-security}, {is: unknown admission-policy-undecided}]
---
case: Pod Security is undecided only if the change that may be made is to what it refuses
kind: Deployment
spec: "hostPID: true"
objects:
  - {apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {pod-security.kubernetes.io/enforce: baseline}}}
  - apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: mend}
    spec:
      matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
      matchConditions: [{name: only, expression: "authorizer.group('').resource('pods').check('get').allowed()"}]
      mutations: [{patchType: JSONPatch, jsonPatch: {expression: "[JSONPatch{op: 'remove', path: '/spec/<removed>'}]"}}]
  - {apiVersion: admissionregistration.k8s.io/v1beta1, kind: MutatingAdmissionPolicyBinding, metadata: {name: b}, spec: {policyName: mend}}
rows:
  - each: {removed: hostPID}
    verdict: unknown
    findings: [{is: unknown pod-security-refused}, {is: unknown admission-policy-undecided}]
  - each: {removed: tolerations}
    stage: controller
    findings: [{is: error pod-security-refused}, {is: unknown admission-policy-undecided}]
