# Each pod hangs on the fact that it is named after.
---
apiVersion: v1
kind: Pod
metadata: {name: allowed-unsafe-sysctls}
spec:
  nodeSelector: {pool: vague}
  securityContext: {sysctls: [{name: kernel.msgmax, value: "1"}]}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: apparmor}
spec:
  securityContext: {appArmorProfile: {type: RuntimeDefault}}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: runtime-features}
spec:
  nodeSelector: {pool: vague}
  hostUsers: false
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: image-user}
spec:
  securityContext: {runAsNonRoot: true}
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: resource-manager-state}
spec:
  nodeSelector: {pool: known}
  containers: [{name: app, image: "app:1", resources: {limits: {cpu: "2", memory: 1Gi}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: max-user-namespaces}
spec:
  nodeSelector: {pool: known}
  hostUsers: false
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: idmap-filesystems}
spec:
  nodeSelector: {pool: enterprise}
  hostUsers: false
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata: {name: volume-filesystem}
spec:
  nodeSelector: {pool: known}
  hostUsers: false
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, image: "app:1", volumeMounts: [{name: data, mountPath: /data}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: image-files}
spec:
  containers: [{name: app, image: "app:1", command: [/opt/My App/run]}]
---
apiVersion: v1
kind: Pod
metadata: {name: later-objects, namespace: listed}
spec:
  containers: [{name: app, image: "app:1", envFrom: [{configMapRef: {name: absent}}]}]
