case: params of any kind, among the manifests
spec: "containers: [{name: app, image: a}, {name: logs, image: b}]"
each: {kind: Allowance, version: example.com/v1, name: limits, absent: Deny, read: params.spec.most}
objects:
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: few}
    spec:
      paramKind: {apiVersion: <version>, kind: <kind>}
      matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
      validations: [{expression: "size(object.spec.containers) <= int(<read>)", messageExpression: "'at most ' + string(<read>)"}]
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: b}
    spec: {policyName: few, validationActions: [Deny], paramRef: {name: <name>, parameterNotFoundAction: <absent>}}
manifests:
  - {apiVersion: example.com/v1, kind: Allowance, metadata: {name: limits}, spec: {most: 1}}
  - {apiVersion: example.com/v1, kind: Allowance, metadata: {name: plain}, spec: {}}
  - {apiVersion: v1, kind: Secret, metadata: {name: limits}, stringData: {most: "1"}, data: {most: "1111"}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: limits, annotations: {podfate.dev/keys-only: "true"}}, data: {most: ""}}
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: allowances.example.com}
    spec:
      group: example.com
      scope: Cluster
      names: {kind: Allowance}
      versions: [{name: v1, schema: {openAPIV3Schema: {properties: {spec: {properties: {most: {default: 5}}}}}}}]
rows:
  - findings: [{is: error admission-policy-denied, says: at most 1}]
  - {each: {name: plain}, verdict: runs}
  - {each: {name: other}, findings: [{is: unknown admission-policy-undecided, says: Allowance other}]}
  - {each: {name: other}, run: check --complete, findings: [{is: error admission-policy-denied, says: no params found}]}
  - {each: {name: other, absent: Allow}, run: check --complete, verdict: runs}
  - each: {kind: [Secret, ConfigMap], version: v1, read: params.data.most}
    findings: [{is: unknown admission-policy-undecided, says: the values of}]
