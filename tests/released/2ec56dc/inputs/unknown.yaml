apiVersion: v1
kind: Pod
metadata: {name: unknown}
spec:
  securityContext: {runAsNonRoot: true}
  containers: [{name: app, image: "app:1"}]
