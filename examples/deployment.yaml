apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
spec:
  selector:
    matchLabels: {app: gateway}
  template:
    metadata:
      labels: {app: gateway}
    spec:
      securityContext:
        sysctls:
          - name: net.core.somaxconn
            value: "4096"
      containers:
        - name: proxy
          image: registry.example/proxy:1.4
