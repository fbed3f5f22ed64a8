case: a quota needs the amounts that it counts
spec: "containers: [{name: app, image: app, resources: <resources>}]"
objects: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {limits.memory: 1Gi, ephemeral-storage: 1Gi}}}]
rows:
  - {each: {resources: "{limits: {memory: 1Gi}}"}, verdict: runs}
  - each: {resources: "{requests: {memory: 1Gi}}"}
    findings: [{is: error quota-needs-resources, field: "spec.containers[0].resources", says: "must specify limits.memory for: app", fix: LimitRange}]
---
case: the replicas of a namespace's workloads fit together
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: <replicas>  # <-
    strategy: {type: <strategy>}
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: app, image: app, resources: {limits: {memory: 1Gi}}}]}
each:
  replicas: 2
  strategy: RollingUpdate
  used: {}
  container: [{name: app, image: app, resources: {limits: {memory: 2Gi}}}]
objects:
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {limits.memory: 3Gi}}, status: {used: <used>}}
rows:
  - {verdict: runs}
  - each: {replicas: 3}
    verdict: degraded
    findings: [{is: warning quota-blocks-rollout, field: spec.replicas, fix: "maxUnavailable: 1"}]
  - {each: {replicas: 3, strategy: Recreate}, verdict: runs}
  - each: {replicas: 5}
    stage: controller
    findings:
      - is: error quota-exceeded
        field: spec.replicas
        says: "requested: limits.memory=1Gi, used: limits.memory=3Gi, limited: limits.memory=3Gi"
        effect: Only 3 of 5 pods
        fix: raise ResourceQuota team
  - {each: {replicas: 0, used: {limits.memory: 3Gi}}, verdict: runs}
  - {each: {used: {limits.memory: 3Gi}}, findings: [{is: error quota-exceeded}]}
  - {each: {used: {limits.memory: 2Gi}}, starts: true, findings: [{is: warning quota-exceeded, effect: already counts}]}
  - manifests: [{apiVersion: v1, kind: Pod, metadata: {name: db}, spec: {containers: [<container>]}}]
    answer: {workloads.0.verdict: runs, workloads.1.verdict: fails}
    findings: [{is: error quota-exceeded, fix: without the workloads before it}]
  # A pod that ends takes its turn, and another namespace has its own quota.
  - manifests:
      - {apiVersion: v1, kind: Pod, metadata: {name: migrate}, spec: {restartPolicy: Never, containers: [<container>]}}
      - {apiVersion: v1, kind: Pod, metadata: {name: db, namespace: other}, spec: {containers: [<container>]}}
    answer: {workloads.0.verdict: runs, workloads.1.verdict: runs, workloads.2.verdict: runs}
---
case: claim templates take storage for each replica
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
        spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}  # <-
objects: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {<counted>: 25Gi}}}]
each: {counted: [requests.storage, fast.storageclass.storage.k8s.io/requests.storage]}
rows:
  - {each: {replicas: 2}, verdict: runs}
  - {each: {replicas: 3}, findings: [{is: error quota-exceeded, field: "spec.volumeClaimTemplates[0].spec", says: persistentvolumeclaims "data-db-2"}]}
  - {each: {replicas: 3, counted: slow.storageclass.storage.k8s.io/requests.storage}, verdict: runs}
---
case: a count of the workload's own kind refuses kubectl apply
kind: Deployment
spec: "restartPolicy: Always"
objects: [{apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {<counted>: "<most>"}}}]
each: {counted: count/deployments.apps, most: 0}
rows:
  - {each: {most: 1}, verdict: runs}
  - stage: api-server
    findings: [{is: error quota-exceeded, says: 'deployments.apps "web" is forbidden: exceeded quota: team'}]
  - each: {counted: count/replicasets.apps}
    stage: controller
    findings: [{is: error quota-exceeded, says: 'replicasets.apps "web" is forbidden'}]
---
case: a full quota counts the workload itself, if the cluster has it already
kind: <kind>
spec: "containers: [{name: app, image: app, resources: {limits: {memory: <size>}}}]"
each: {kind: Deployment, api: apps/v1, name: web, size: 1Gi}
objects:
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {limits.memory: 1Gi}}, status: {used: {limits.memory: 1Gi}}}
  - {apiVersion: <api>, kind: <kind>, metadata: {name: <name>}}
rows:
  - {starts: true, findings: [{is: warning quota-exceeded, effect: already counts}]}
  - {each: {kind: Pod, api: v1}, starts: true, findings: [{is: warning quota-exceeded}]}
  - {each: {name: other}, findings: [{is: error quota-exceeded}]}
  - {each: {size: 2Gi}, findings: [{is: error quota-exceeded}]}
---
case: a claim that names no class counts against the default one
spec: "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"
manifests: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: <class>, accessModes: [ReadWriteOnce], resources: {requests: {storage: 100Gi}}}}]
objects:
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: cap}, spec: {hard: {gp3.storageclass.storage.k8s.io/requests.storage: 10Gi}}}
  - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gp3, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}}
rows:
  - {each: {class: null}, findings: [{is: error quota-exceeded, says: gp3.storageclass}]}
  - {each: {class: ""}, verdict: runs}
