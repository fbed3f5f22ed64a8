{{- if .Values.webhook.enabled }}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "podfate.webhook.metadata" . | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
spec:
  # Neither a single replica nor a broken one may hold up the draining of a node.
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "podfate.selectorLabels" (list . "webhook") | nindent 6 }}
{{- end }}
