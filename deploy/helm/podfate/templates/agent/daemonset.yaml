{{- if .Values.agent.enabled }}
{{- $name := printf "%s-agent" (include "podfate.fullname" .) }}
{{- $agent := .Values.agent }}
{{- if not (has $agent.mode (list "audit" "enforce")) }}
{{- fail (printf "agent.mode is %q: it must be audit or enforce" (toString $agent.mode)) }}
{{- end }}
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "podfate.labels" (list . "agent") | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "podfate.selectorLabels" (list . "agent") | nindent 6 }}
  updateStrategy: {{- toYaml $agent.updateStrategy | nindent 4 }}
  template:
    metadata:
      labels:
        {{- include "podfate.labels" (list . "agent") | nindent 8 }}
        {{- with $agent.podLabels }}{{ toYaml . | nindent 8 }}{{ end }}
      {{- with $agent.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ $name }}
      os: {name: linux}
      nodeSelector: {{- merge (dict "kubernetes.io/os" "linux") $agent.nodeSelector | toYaml | nindent 8 }}
      tolerations: {{- toYaml $agent.tolerations | nindent 8 }}
      {{- with $agent.affinity }}
      affinity: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with $agent.priorityClassName }}
      priorityClassName: {{ . | quote }}
      {{- end }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets: {{- toYaml . | nindent 8 }}
      {{- end }}
      enableServiceLinks: false
      containers:
        - name: agent
          image: {{ include "podfate.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - agent
            - --mode={{ $agent.mode }}
            - --host-root=/host
            - {{ printf "--cri-socket=/sockets/cri/%s" (base $agent.criSocket) | quote }}
            - {{ printf "--nri-socket=/sockets/nri/%s" (base $agent.nriSocket) | quote }}
            - --scan-interval={{ int $agent.scanIntervalSeconds }}
            - --facts-interval={{ int $agent.factsIntervalSeconds }}
            - --metrics-listen=:{{ $agent.metricsPort }}
            {{- range $agent.exemptNamespaces }}
            - --exempt-namespace={{ . }}
            {{- end }}
            {{- if not $agent.publishFacts }}
            - --no-publish
            {{- end }}
            {{- if $agent.kubeletInsecureTLS }}
            - --kubelet-insecure-tls
            {{- end }}
            {{- include "podfate.commonArgs" . | nindent 12 }}
            {{- with $agent.extraArgs }}{{ toYaml . | nindent 12 }}{{ end }}
          env:
            - name: NODE_NAME
              valueFrom:
                fieldRef: {fieldPath: spec.nodeName}
          ports:
            - {name: metrics, containerPort: {{ $agent.metricsPort }}}
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 5
            failureThreshold: 6
          resources: {{- toYaml $agent.resources | nindent 12 }}
          securityContext:
            # Root owns the sockets, and under SELinux only spc_t may connect to them. No capability is needed.
            runAsUser: 0
            runAsGroup: 0
            seLinuxOptions: {type: spc_t}
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            # The runtime mounts containers' file systems below this folder. Their unmounting must reach here too.
            - {name: cri, mountPath: /sockets/cri, readOnly: true, mountPropagation: HostToContainer}
            - {name: nri, mountPath: /sockets/nri, readOnly: true}
            - {name: proc, mountPath: /host/proc, readOnly: true}
            - {name: modules, mountPath: /host/sys/module, readOnly: true}
            {{- range $index, $path := $agent.hostPaths }}
            - {name: host-{{ $index }}, mountPath: {{ printf "/host%s" $path | quote }}, readOnly: true}
            {{- end }}
            {{- if .Values.policy.volume }}
            - {name: policy, mountPath: /policy, readOnly: true}
            {{- end }}
      volumes:
        # The sockets' folders, because a runtime that restarts makes new sockets.
        - name: cri
          hostPath: {path: {{ dir $agent.criSocket | quote }}, type: Directory}
        - name: nri
          hostPath: {path: {{ dir $agent.nriSocket | quote }}, type: DirectoryOrCreate}
        - name: proc
          hostPath: {path: /proc, type: Directory}
        - name: modules
          hostPath: {path: /sys/module, type: Directory}
        {{- range $index, $path := $agent.hostPaths }}
        - name: host-{{ $index }}
          hostPath: {path: {{ $path | quote }}, type: DirectoryOrCreate}
        {{- end }}
        {{- with .Values.policy.volume }}
        - name: policy
          {{- toYaml . | nindent 10 }}
        {{- end }}
{{- end }}
