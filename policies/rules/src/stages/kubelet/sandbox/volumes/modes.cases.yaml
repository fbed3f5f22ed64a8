case: a claim's mode against its use
spec: |
  volumes: [{name: disk, persistentVolumeClaim: {claimName: disk}}]
  containers: [{name: app, image: app, <use>}]  # <-
manifests: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: disk}, spec: {volumeMode: <mode>, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
rows:
  - each: {mode: Block, use: "volumeMounts: [{name: disk, mountPath: /d}]"}
    outcome: sandbox-error
    findings: [{is: error volume-mode-mismatch, field: "spec.containers[0].volumeMounts[0]", fix: under volumeDevices}]
  - each: {mode: null, use: "volumeDevices: [{name: disk, devicePath: /dev/d}]"}
    findings: [{is: error volume-mode-mismatch, says: "has volumeMode Filesystem, but is specified in volumeDevices"}]
  - {each: {mode: Block, use: "volumeDevices: [{name: disk, devicePath: /dev/d}]"}, verdict: runs}
