# Its ServiceAccount is not in the snapshot of the namespace shop.
apiVersion: v1
kind: Pod
metadata: {name: shop, namespace: shop}
spec:
  serviceAccountName: absent
  containers: [{name: app, image: "app:1"}]
