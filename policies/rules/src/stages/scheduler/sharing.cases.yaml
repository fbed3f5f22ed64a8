case: replicas with one claim
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: <replicas>
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], containers: [{name: app, image: app}]}  # <-
manifests: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [<mode>], resources: {requests: {storage: 1Gi}}}}]
each: {replicas: 2}
rows:
  - each: {mode: ReadWriteOncePod}
    findings: [{is: error claim-not-shareable, field: "spec.template.spec.volumes[0].persistentVolumeClaim.claimName", fix: claim of its own}]
  - {each: {mode: ReadWriteOnce}, verdict: degraded, findings: [{is: warning claim-not-shareable, effect: hangs in ContainerCreating}]}
  - {each: {mode: ReadWriteOnce}, node: {}, verdict: runs}
  - {each: {mode: ReadWriteMany}, verdict: runs}
  - {each: {mode: ReadWriteOncePod, replicas: 1}, verdict: degraded, findings: [{is: warning rollout-hangs, fix: Recreate}]}
  - {each: {mode: ReadWriteOnce, replicas: 1}, findings: [{is: warning claim-not-shareable, says: in a rolling update}]}
  - {each: {mode: ReadWriteOnce, replicas: 1}, node: {}, verdict: runs}
---
case: replicas with one claim that only one free volume fits
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 2
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], containers: [{name: app, image: app}]}
manifests:
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: "", accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: a}, spec: {<source>: {}, accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}}}
rows:
  - {each: {source: nfs}, verdict: runs}
  - {each: {source: csi}, findings: [{is: warning claim-not-shareable}]}
