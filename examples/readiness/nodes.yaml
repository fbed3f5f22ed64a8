# Shortened from `kubectl get nodes -o yaml`. The label disk=ssd has been removed from this node.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Node
    metadata:
      name: worker-1
      labels: {kubernetes.io/hostname: worker-1, kubernetes.io/os: linux}
    status:
      allocatable: {cpu: "8", memory: 30Gi, pods: "110"}
      nodeInfo: {operatingSystem: linux, kubeletVersion: v1.34.3, kernelVersion: 6.8.0}
