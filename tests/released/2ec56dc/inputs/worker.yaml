# Its image is in worker-image, and has no entrypoint.
apiVersion: v1
kind: Pod
metadata: {name: worker}
spec:
  containers: [{name: worker, image: "registry.example/worker:2.0", args: [--queue, orders]}]
