apiVersion: v1
kind: Pod
metadata: {name: unschedulable}
spec:
  nodeSelector: {pool: absent}
  containers: [{name: app, image: "app:1"}]
