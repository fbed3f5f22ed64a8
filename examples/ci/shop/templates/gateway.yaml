apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
spec:
  replicas: 2
  selector:
    matchLabels: {app: gateway}
  template:
    metadata:
      labels: {app: gateway}
    spec:
      {{- with .Values.gateway.pool }}
      nodeSelector:
        pool: {{ . }}
      {{- end }}
      securityContext:
        sysctls:
          - name: net.core.somaxconn
            value: {{ .Values.gateway.backlog | quote }}
      containers:
        - name: nginx
          image: nginx:1.29
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  selector: {app: gateway}
  ports:
    - port: 80
