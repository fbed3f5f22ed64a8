{{- if and .Values.webhook.enabled (eq .Values.webhook.tls.source "cert-manager") }}
{{- $name := include "podfate.webhook.name" . }}
{{- $labels := include "podfate.labels" (list . "webhook") }}
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  {{- include "podfate.webhook.metadata" . | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
spec:
  secretName: {{ include "podfate.webhook.secretName" . }}
  dnsNames: [{{ $name }}.{{ .Release.Namespace }}.svc]
  issuerRef: {{- .Values.webhook.tls.issuerRef | default (dict "name" $name) | toYaml | nindent 4 }}
{{- if not .Values.webhook.tls.issuerRef }}
---
# A long-lived CA, so that the API server trusts the old and the new certificate during a renewal.
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: {{ $name }}-root
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- $labels | nindent 4 }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: {{ $name }}-ca
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- $labels | nindent 4 }}
spec:
  isCA: true
  commonName: podfate webhook CA
  duration: {{ mul .Values.webhook.tls.validityDays 24 }}h
  secretName: {{ $name }}-ca
  issuerRef:
    name: {{ $name }}-root
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  {{- include "podfate.webhook.metadata" . | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
spec:
  ca:
    secretName: {{ $name }}-ca
{{- end }}
{{- end }}
