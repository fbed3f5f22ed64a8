{{- if .Values.agent.enabled }}
{{- $name := printf "%s-agent" (include "podfate.fullname" .) }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "podfate.labels" (list . "agent") | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  labels: {{- include "podfate.labels" (list . "agent") | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch]
  # Not nodes/proxy, which would allow exec into any pod.
  - apiGroups: [""]
    resources: [nodes, nodes/configz, nodes/metrics]
    verbs: [get]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, list]
  {{- if .Values.agent.publishFacts }}
  # An admission policy narrows the writes to the agent's own node.
  - apiGroups: [podfate.dev]
    resources: [nodefacts]
    verbs: [get, create, update]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}
  labels: {{- include "podfate.labels" (list . "agent") | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ $name }}
subjects:
  - kind: ServiceAccount
    name: {{ $name }}
    namespace: {{ .Release.Namespace | quote }}
{{- end }}
