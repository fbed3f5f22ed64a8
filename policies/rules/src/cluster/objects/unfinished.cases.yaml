case: a Secret that SOPS encrypted has its keys
run: check --complete
spec: |
  containers: [{name: app, image: app, volumeMounts: [{name: db, mountPath: /db}]}]
  volumes: [{name: db, projected: {sources: [{secret: {name: db, items: [{key: password, path: p}]}}]}}]
rows:
  - manifests: [{apiVersion: v1, kind: Secret, metadata: {name: db}, data: {password: "ENC[AES256_GCM,data:AA]"}, sops: {version: 3.9.0}}]
    verdict: runs
  - manifests: [{apiVersion: v1, kind: Secret, metadata: {name: db}, data: {pass: "ENC[AES256_GCM,data:AA]"}, sops: {version: 3.9.0}}]
    findings: [{is: error volume-setup-fails}]
  - manifests: [{apiVersion: v1, kind: Secret, metadata: {name: db}, data: {password: "ENC[AES256_GCM,data:AA]"}}]
    refused: password
---
case: a claim that waits for a variable will exist
call: check
request: {options: {complete: true}}
spec: |
  containers: [{name: app, image: app, volumeMounts: [{name: data, mountPath: /data}]}]
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
verdict: runs
rows:
  - manifests: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: "${X}"}}}}]
  - manifests: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: "${X}", accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
  - {verdict: fails, findings: [{is: error claim-missing}]}
