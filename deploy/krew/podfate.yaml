# The fixed part of the krew manifest. `cargo xtask krew` adds a release's version, addresses and checksums.
apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: podfate
spec:
  shortDescription: Tell what the kubelet will do with a pod
  description: |
    Finds manifests that the API server accepts but the kubelet will refuse,
    leave Pending or run with less isolation than they ask for, and says so in
    the kubelet's words, with the line and the fix. It also explains a pod that
    is stuck in a live cluster. It only reads from the cluster.
