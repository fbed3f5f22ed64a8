apiVersion: v1
kind: Pod
metadata: {name: needy}
spec:
  containers: [{name: app, image: "app:1", envFrom: [{configMapRef: {name: absent}}]}]
