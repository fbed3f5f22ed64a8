replicas: 1
resources:
  limits:
    memory: 128Mi
