apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: web
spec:
  values:
    replicas: 3
    resources:
      limits:
        cpu: 500m
        memory: 512m
