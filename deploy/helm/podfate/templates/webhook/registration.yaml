{{- if .Values.webhook.enabled }}
{{- $name := include "podfate.webhook.name" . }}
{{- $tls := .Values.webhook.tls }}
{{- $caBundle := "" }}

{{- /* The Secret is made here because the configurations below must carry the same CA. */}}
{{- if eq $tls.source "self-signed" }}
{{- $secretName := include "podfate.webhook.secretName" . }}
{{- $data := (lookup "v1" "Secret" .Release.Namespace $secretName).data | default dict }}
{{- if not (hasKey $data "ca.crt") }}
{{- $host := printf "%s.%s.svc" $name .Release.Namespace }}
{{- $ca := genCA "podfate webhook CA" (int $tls.validityDays) }}
{{- $leaf := genSignedCert $name nil (list $host) (int $tls.validityDays) $ca }}
{{- $data = dict "ca.crt" (b64enc $ca.Cert) "tls.crt" (b64enc $leaf.Cert) "tls.key" (b64enc $leaf.Key) }}
{{- end }}
{{- $caBundle = get $data "ca.crt" }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $secretName }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "podfate.labels" (list . "webhook") | nindent 4 }}
type: kubernetes.io/tls
data: {{- toYaml $data | nindent 2 }}
{{- else if eq $tls.source "secret" }}
{{- $caBundle = required "webhook.tls.caBundle is needed when webhook.tls.source is secret" $tls.caBundle | b64enc }}
{{- else if ne $tls.source "cert-manager" }}
{{- fail "webhook.tls.source must be self-signed, cert-manager or secret" }}
{{- end }}

{{- $mode := toString .Values.webhook.mode }}
{{- $other := get (dict "warn" "deny" "deny" "warn") $mode | required "webhook.mode must be warn or deny" }}
{{- $shared := dict "root" . "caBundle" $caBundle }}
{{- $byDefault := dict "name" "validate" "path" "/validate" "operator" "NotIn" "values" (list "off" $other) }}
{{- $byLabel := dict "name" $other "path" (printf "/validate/%s" $other) "operator" "In" "values" (list $other) }}
{{- $mutate := merge (dict "path" "/mutate" "operator" "NotIn" "values" (list "off")) $shared }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {{- include "podfate.webhook.registration" . | nindent 2 }}
webhooks:
  {{- range list $byDefault $byLabel }}
  - name: {{ .name }}.podfate.dev
    {{- include "podfate.webhook.common" (merge . $shared) | nindent 4 }}
    {{- include "podfate.webhook.workloadRules" . | nindent 4 }}
    matchConditions:
      - name: spec-changed
        expression: request.operation != 'UPDATE' || object.spec != oldObject.spec
  {{- end }}

{{- if or .Values.webhook.catchDroppedHostUsers .Values.webhook.preserveStatus }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {{- include "podfate.webhook.registration" . | nindent 2 }}
webhooks:
  {{- if .Values.webhook.catchDroppedHostUsers }}
  - name: host-users.podfate.dev
    {{- include "podfate.webhook.common" $mutate | nindent 4 }}
    {{- include "podfate.webhook.workloadRules" . | nindent 4 }}
    # A later webhook may be the one that sets the field.
    reinvocationPolicy: IfNeeded
    matchConditions:
      - name: asks-for-a-user-namespace
        expression: >-
          !object.?spec.?hostUsers.orValue(true) ||
          !object.?spec.?template.?spec.?hostUsers.orValue(true) ||
          !object.?spec.?jobTemplate.?spec.?template.?spec.?hostUsers.orValue(true)
  {{- end }}
  {{- if .Values.webhook.preserveStatus }}
  - name: preserve-status.podfate.dev
    {{- include "podfate.webhook.common" $mutate | nindent 4 }}
    rules:
      - {apiGroups: [""], apiVersions: [v1], operations: [UPDATE], resources: [pods/status]}
    # The kubelet keeps both fields within a phase, so its updates never get past these.
    matchConditions:
      - name: same-phase
        expression: object.?status.?phase.orValue('') == oldObject.?status.?phase.orValue('')
      - name: reason-or-message-cleared
        expression: >-
          (oldObject.?status.?reason.orValue('') != '' && object.?status.?reason.orValue('') == '') ||
          (oldObject.?status.?message.orValue('') != '' && object.?status.?message.orValue('') == '')
  {{- end }}
{{- end }}
{{- end }}
