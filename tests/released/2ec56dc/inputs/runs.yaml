apiVersion: v1
kind: Pod
metadata: {name: runs}
spec:
  containers: [{name: app, image: "app:1"}]
