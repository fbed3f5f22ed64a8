{{/* The prefix of every object's name. Leaves room for a suffix such as -webhook-tls. */}}
{{- define "podfate.fullname" -}}
{{- ternary .Release.Name (printf "%s-podfate" .Release.Name) (contains "podfate" .Release.Name) | trunc 45 | trimSuffix "-" -}}
{{- end }}

{{/* These two take (list . "COMPONENT"). */}}
{{- define "podfate.selectorLabels" -}}
app.kubernetes.io/name: podfate
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "podfate.labels" -}}
{{ include "podfate.selectorLabels" . }}
app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{- define "podfate.image" -}}
{{- with .Values.image -}}
{{ .repository }}{{ if .digest }}@{{ .digest }}{{ else }}:{{ .tag | default $.Chart.AppVersion }}{{ end }}
{{- end -}}
{{- end }}

{{/* The arguments that both servers take, as list items. Mount policy.volume, if set, at /policy. */}}
{{- define "podfate.commonArgs" -}}
- --log-format={{ .Values.log.format }}
- --log-level={{ .Values.log.level }}
{{- if .Values.policy.volume }}
- {{ printf "--policy=/policy/%s" .Values.policy.file | quote }}
{{- end }}
{{- with .Values.policy.sha256 }}
- --policy-sha256={{ . }}
{{- end }}
{{- end }}
