{{- if .Values.webhook.enabled }}
apiVersion: v1
kind: Service
metadata:
  {{- include "podfate.webhook.metadata" . | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
spec:
  selector: {{- include "podfate.selectorLabels" (list . "webhook") | nindent 4 }}
  ports:
    - {name: https, port: 443, targetPort: https}
    - {name: metrics, port: 8080, targetPort: metrics}
{{- end }}
