{{- $classes := list }}
{{- range list .Values.webhook .Values.agent }}
{{- if and .enabled (hasPrefix "system-" (toString .priorityClassName)) }}
{{- $classes = append $classes .priorityClassName }}
{{- end }}
{{- end }}
{{- /* Values that are reused from an older release lack the key. */}}
{{- if and $classes (ne (toString .Values.criticalPodQuota) "false") (ne .Release.Namespace "kube-system") }}
apiVersion: v1
kind: ResourceQuota
metadata:
  name: {{ include "podfate.fullname" . }}-critical-pods
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "podfate.labels" (list . "quota") | nindent 4 }}
spec:
  hard: {pods: "1000000"}
  scopeSelector:
    matchExpressions:
      - {scopeName: PriorityClass, operator: In, values: {{ $classes | uniq | toJson }}}
{{- end }}
