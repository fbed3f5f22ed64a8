# On cluster.yaml, the fate of each pod is beyond doubt, so that no corrected verdict moves it.
---
# Source: shop/templates/runs.yaml
apiVersion: v1
kind: Pod
metadata: {name: runs}
spec:
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: fails}
spec:
  securityContext: {sysctls: [{name: net.core.somaxconn, value: "1"}]}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: waived}
spec:
  securityContext: {sysctls: [{name: net.core.somaxconn, value: "1"}]}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: fails-somewhere}
spec:
  securityContext: {sysctls: [{name: kernel.msgmax, value: "1"}]}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: unschedulable}
spec:
  nodeSelector: {pool: absent}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: unknown}
spec:
  securityContext: {runAsNonRoot: true}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: degraded}
spec:
  dnsConfig: {nameservers: [192.0.2.1, 192.0.2.2, 192.0.2.3]}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: invalid}
spec:
  containers: [{name: Not_A_Name, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: container-error}
spec:
  securityContext: {runAsNonRoot: true, runAsUser: 0}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: ready}
spec:
  nodeSelector: {pool: known}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
