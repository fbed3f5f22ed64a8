case: a claim that was not given
spec: "volumes: [{name: data, persistentVolumeClaim: {claimName: postgres}}]"
rows:
  - verdict: runs
  - run: check --complete
    manifests: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: postgress}}]
    verdict: fails
    stage: scheduler
    findings: [{is: error claim-missing, field: "spec.volumes[0].persistentVolumeClaim.claimName", fix: Did you mean postgress}]
---
case: a claim's class
spec: "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"
manifests: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: <class>}}]
objects:
  - {apiVersion: podfate.dev/v1alpha1, kind: Inventory, spec: {complete: [{kind: StorageClass}]}}
  - apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: gp3, annotations: {storageclass.kubernetes.io/is-default-class: <default>}}
    provisioner: ebs.csi.aws.com
each: {default: "false"}
rows:
  - each: {class: gp2}
    findings: [{is: error claim-unbound, field: "spec.volumes[0].persistentVolumeClaim.claimName", says: '"gp2" not found', fix: one of gp3}]
  - {each: {class: null}, findings: [{is: error claim-unbound, says: no default}]}
  - {each: {class: null, default: "true"}, verdict: runs}
  # Whoever asks for no class has made a volume.
  - {each: {class: [gp3, ""]}, verdict: runs}
---
case: static volumes for a StatefulSet
run: check --complete
manifest: |
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db}
  spec:
    replicas: <replicas>
    selector: {matchLabels: {app: db}}
    template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: app}]}}
    volumeClaimTemplates:
      - metadata: {name: data}
        spec: {storageClassName: local, accessModes: [<mode>], resources: {requests: {storage: <size>}}}  # <-
objects:
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: a}, spec: {storageClassName: local, accessModes: [ReadWriteOnce], capacity: {storage: 5Gi}}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: b}, spec: {storageClassName: local, accessModes: [ReadWriteOnce], capacity: {storage: 9Gi}}}
each: {replicas: 2, size: 5Gi, mode: ReadWriteOnce}
rows:
  - verdict: runs
  - each: {replicas: 3}
    findings: [{is: error claim-unbound, field: "spec.volumeClaimTemplates[0].spec", says: "data-db-2 stays unbound after 2 replicas of 3"}]
  - {each: {size: 6Gi}, findings: [{is: error claim-unbound, says: the free volume a is too small}]}
  - {each: {mode: ReadWriteMany}, findings: [{is: error claim-unbound, says: lacks an access mode}]}
---
case: where a claim's volume can be
spec: "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"
nodes: {a: {labels: {zone: a}}, b: {labels: {zone: b}}}
manifests: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: <claim>}]
objects:
  - apiVersion: v1
    kind: PersistentVolume
    metadata: {name: disk}
    spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [<zone>]}]}]}}}
  - apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: zonal}
    allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [<zone>]}]}]
each: {claim: [{volumeName: disk}, {storageClassName: zonal}]}
rows:
  - {each: {zone: b}, outcome: {b: runs}}
  - {each: {zone: c}, verdict: unschedulable, findings: [{is: warning unschedulable, says: claim data can have no volume, fix: zone In (c)}]}
