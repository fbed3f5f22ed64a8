{{- define "podfate.webhook.name" -}}
{{ include "podfate.fullname" . }}-webhook
{{- end }}

{{- define "podfate.webhook.metadata" -}}
name: {{ include "podfate.webhook.name" . }}
labels: {{- include "podfate.labels" (list . "webhook") | nindent 2 }}
{{- end }}

{{- define "podfate.webhook.secretName" -}}
{{- if eq .Values.webhook.tls.source "secret" -}}
{{ required "webhook.tls.secretName is needed when webhook.tls.source is secret" .Values.webhook.tls.secretName }}
{{- else -}}
{{ include "podfate.webhook.name" . }}-tls
{{- end -}}
{{- end }}

{{/* A webhook configuration's metadata. */}}
{{- define "podfate.webhook.registration" -}}
{{ include "podfate.webhook.metadata" . }}
annotations:
  # Or AKS rewrites namespaceSelector, and the next server-side apply conflicts with that.
  admissions.enforcer/disabled: "true"
{{- if eq .Values.webhook.tls.source "cert-manager" }}
  cert-manager.io/inject-ca-from: {{ .Release.Namespace }}/{{ include "podfate.webhook.name" . }}
{{- end }}
{{- end }}

{{/*
What every registered webhook shares. Takes a dict: root, path, caBundle, and the operator and
values that the namespace's podfate.dev/mode label must meet.
*/}}
{{- define "podfate.webhook.common" -}}
admissionReviewVersions: [v1]
sideEffects: None
failurePolicy: Ignore
timeoutSeconds: {{ .root.Values.webhook.timeoutSeconds }}
clientConfig:
  service:
    name: {{ include "podfate.webhook.name" .root }}
    namespace: {{ .root.Release.Namespace | quote }}
    path: {{ .path }}
  {{- with .caBundle }}
  caBundle: {{ . }}
  {{- end }}
namespaceSelector:
  matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: {{ append .root.Values.webhook.exemptNamespaces .root.Release.Namespace | uniq | toJson }}
    - key: podfate.dev/mode
      operator: {{ .operator }}
      values: {{ toJson .values }}
{{- end }}

{{- define "podfate.webhook.workloadRules" -}}
rules:
  - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods, replicationcontrollers]}
  - {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [daemonsets, deployments, replicasets, statefulsets]}
  - {apiGroups: [batch], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [cronjobs, jobs]}
{{- end }}
