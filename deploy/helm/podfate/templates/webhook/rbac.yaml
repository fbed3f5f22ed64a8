{{- if .Values.webhook.enabled }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "podfate.webhook.metadata" . | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {{- include "podfate.webhook.metadata" . | nindent 2 }}
rules:
  - {apiGroups: [""], resources: [nodes, namespaces, limitranges, resourcequotas, serviceaccounts], verbs: [list, watch]}
  - {apiGroups: [node.k8s.io], resources: [runtimeclasses], verbs: [list, watch]}
  - {apiGroups: [podfate.dev], resources: [nodefacts], verbs: [list, watch]}
  - {apiGroups: [karpenter.sh], resources: [nodepools], verbs: [list, watch]}
  - {apiGroups: [karpenter.k8s.aws], resources: [ec2nodeclasses], verbs: [list, watch]}
  - {apiGroups: [karpenter.azure.com], resources: [aksnodeclasses], verbs: [list, watch]}
  - {apiGroups: [eks.amazonaws.com], resources: [nodeclasses], verbs: [list, watch]}
  - apiGroups: [admissionregistration.k8s.io]
    resources:
      - mutatingadmissionpolicies
      - mutatingadmissionpolicybindings
      - mutatingwebhookconfigurations
      - validatingadmissionpolicies
      - validatingadmissionpolicybindings
      - validatingwebhookconfigurations
    verbs: [list, watch]
  - apiGroups: [policies.kyverno.io]
    resources: [mutatingpolicies, namespacedmutatingpolicies, namespacedvalidatingpolicies, policyexceptions, validatingpolicies]
    verbs: [list, watch]
  - {apiGroups: [templates.gatekeeper.sh], resources: [constrainttemplates], verbs: [list, watch]}
  - {apiGroups: [config.gatekeeper.sh], resources: [configs], verbs: [list, watch]}
  # Each of Gatekeeper's templates adds a resource to this group.
  - {apiGroups: [constraints.gatekeeper.sh], resources: ["*"], verbs: [list, watch]}
  {{- if .Values.webhook.readFeatureGates }}
  - {nonResourceURLs: [/version, /metrics], verbs: [get]}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {{- include "podfate.webhook.metadata" . | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ include "podfate.webhook.name" . }}
subjects:
  - kind: ServiceAccount
    name: {{ include "podfate.webhook.name" . }}
    namespace: {{ .Release.Namespace | quote }}
{{- end }}
