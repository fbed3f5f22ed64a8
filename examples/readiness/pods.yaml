# Shortened from `kubectl get pods -A -o yaml`.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Pod
    metadata: {name: cache-0, namespace: shop, uid: 0b0f3f0e-6a52-4d0c-9a55-1c1f6c1d2e01}
    spec:
      nodeName: worker-1
      nodeSelector:
        disk: ssd
      containers:
        - {name: cache, image: "valkey/valkey:8"}
    status: {phase: Running}
  - apiVersion: v1
    kind: Pod
    metadata: {name: web-0, namespace: shop, uid: 0b0f3f0e-6a52-4d0c-9a55-1c1f6c1d2e02}
    spec:
      nodeName: worker-1
      containers:
        - {name: web, image: "nginx:1.29"}
    status: {phase: Running}
