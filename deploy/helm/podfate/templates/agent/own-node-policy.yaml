{{- if and .Values.agent.enabled .Values.agent.publishFacts }}
{{- $name := printf "%s-agent" (include "podfate.fullname" .) }}
# RBAC cannot tell one agent from another. A pod's token names its node, and this policy holds the agent to it.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name }}
  labels: {{- include "podfate.labels" (list . "agent") | nindent 4 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [podfate.dev]
        apiVersions: ["*"]
        resources: [nodefacts]
        operations: [CREATE, UPDATE]
  matchConditions:
    - name: written-by-an-agent
      expression: request.userInfo.username == "system:serviceaccount:{{ .Release.Namespace }}:{{ $name }}"
  validations:
    - expression: >-
        object.metadata.name in
        request.userInfo.?extra[?"authentication.kubernetes.io/node-name"].orValue([])
      message: an agent may write only the NodeFacts of the node that its pod runs on
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ $name }}
  labels: {{- include "podfate.labels" (list . "agent") | nindent 4 }}
spec:
  policyName: {{ $name }}
  validationActions: [Deny]
{{- end }}
