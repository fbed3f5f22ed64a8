{{- if .Values.webhook.enabled }}
{{- $webhook := .Values.webhook }}
{{- $port := ternary 8443 (int $webhook.port) (and (eq (toString $webhook.hostNetwork) "true") (eq (int $webhook.port) 10250)) }}
{{- $selector := include "podfate.selectorLabels" (list . "webhook") }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "podfate.webhook.metadata" . | nindent 2 }}
  namespace: {{ .Release.Namespace | quote }}
spec:
  replicas: {{ $webhook.replicas }}
  {{- if $webhook.hostNetwork }}
  # A new pod cannot share its ports with an old one.
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  {{- end }}
  selector:
    matchLabels: {{- $selector | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "podfate.labels" (list . "webhook") | nindent 8 }}
        {{- with $webhook.podLabels }}{{ toYaml . | nindent 8 }}{{ end }}
      {{- with $webhook.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "podfate.webhook.name" . }}
      os: {name: linux}
      nodeSelector: {{- merge (dict "kubernetes.io/os" "linux") $webhook.nodeSelector | toYaml | nindent 8 }}
      enableServiceLinks: false
      {{- if $webhook.hostNetwork }}
      hostNetwork: true
      {{- end }}
      {{- with $webhook.priorityClassName }}
      priorityClassName: {{ . }}
      {{- end }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with $webhook.tolerations }}
      tolerations: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with $webhook.affinity }}
      affinity: {{- toYaml . | nindent 8 }}
      {{- end }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- $selector | nindent 14 }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: webhook
          image: {{ include "podfate.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - webhook
            - --listen=:{{ $port }}
            - --metrics-listen=:{{ $webhook.metricsPort }}
            - --tls-cert=/tls/tls.crt
            - --tls-key=/tls/tls.key
            - --mode={{ $webhook.mode }}
            - --shutdown-delay=5s
            {{- if $webhook.preserveStatus }}
            - --preserve-status
            {{- end }}
            {{- include "podfate.commonArgs" . | nindent 12 }}
            {{- with $webhook.extraArgs }}{{ toYaml . | nindent 12 }}{{ end }}
          ports:
            - {name: https, containerPort: {{ $port }}}
            - {name: metrics, containerPort: {{ $webhook.metricsPort }}}
          startupProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 5
            timeoutSeconds: 5
          resources: {{- toYaml $webhook.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tls, mountPath: /tls, readOnly: true}
            {{- if .Values.policy.volume }}
            - {name: policy, mountPath: /policy, readOnly: true}
            {{- end }}
      volumes:
        - name: tls
          secret:
            secretName: {{ include "podfate.webhook.secretName" . }}
        {{- with .Values.policy.volume }}
        - name: policy
          {{- toYaml . | nindent 10 }}
        {{- end }}
{{- end }}
