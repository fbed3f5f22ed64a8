case: a claim that was not given
spec: "volumes: [{name: data, persistentVolumeClaim: {claimName: postgres}}]"
rows:
  - verdict: runs
  - run: check --complete
    manifests: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: postgress}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
    verdict: fails
    stage: scheduler
    findings: [{is: error claim-missing, field: "spec.volumes[0].persistentVolumeClaim.claimName", fix: Did you mean postgress}]
---
case: a claim's class
spec: "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"
manifests: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: <class>, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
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
manifests: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {<key>: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
objects:
  - apiVersion: v1
    kind: PersistentVolume
    metadata: {name: disk}
    spec:
      accessModes: [ReadWriteOnce]
      capacity: {storage: 1Gi}
      nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [<zone>]}]}]}}
  - apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: disk}
    allowedTopologies: [{matchLabelExpressions: [{key: zone, values: [<zone>]}]}]
each: {key: [volumeName, storageClassName]}
rows:
  - {each: {zone: b}, outcome: {b: runs}}
  - {each: {zone: c}, verdict: unschedulable, findings: [{is: warning unschedulable, says: claim data can have no volume, fix: zone In (c)}]}
---
case: a claim and a volume of which one names the other
spec: "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"
run: check --complete
manifests:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {volumeName: <volume>, storageClassName: <class>, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
objects:
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: disk}, spec: {claimRef: <holder>, accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}}}
  - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gp3, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}}
rows:
  - {each: {holder: {namespace: default, name: data}, volume: [null, disk], class: [other, null]}, verdict: runs}
  - each: {holder: [{namespace: shop, name: data}, {namespace: default, name: data, uid: "1"}], volume: disk, class: ""}
    findings: [{is: error claim-unbound, says: already bound to a different claim, fix: claimRef}]
  - each: {holder: {namespace: default, name: data, uid: "1"}, volume: null, class: ""}
    findings: [{is: error claim-unbound, says: kept for an earlier claim}]
  # The claim may exist, and be the one that the volume has.
  - {run: check, each: {holder: {namespace: default, name: data, uid: "1"}, volume: [null, disk], class: ""}, verdict: runs}
  - each: {holder: null, volume: disk, class: null}
    findings: [{is: error claim-unbound, says: gets the default class gp3, fix: 'storageClassName to ""'}]
  - {each: {holder: null, volume: disk, class: ""}, verdict: runs}
---
case: a pod that names its node
spec: |
  nodeName: n1  # <-
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  containers: [{name: app, image: app, volumeMounts: [{name: data, mountPath: /data}]}]
manifests:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data, annotations: <annotations>}
    spec: {storageClassName: gp3, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
objects: [{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gp3}, volumeBindingMode: <mode>}]
rows:
  - each: {mode: WaitForFirstConsumer, annotations: {}}
    findings: [{is: error claim-unbound, field: spec.nodeName, fix: kubernetes.io/hostname}]
  - {each: {mode: WaitForFirstConsumer, annotations: {volume.kubernetes.io/selected-node: n1}}, verdict: runs}
  - {each: {mode: Immediate, annotations: {}}, verdict: runs}
