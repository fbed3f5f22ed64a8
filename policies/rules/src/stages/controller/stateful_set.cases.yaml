case: a StatefulSet is judged by its last pod, which has the longest name
manifest: |
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: <name>  # <-
  spec:
    serviceName: <service>  # <- service
    replicas: 3
    ordinals: {start: 8}
    selector: {matchLabels: {app: db}}
    volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
    template:
      metadata: {labels: {app: db}}
      spec:
        setHostnameAsFQDN: <full>
        containers: [{name: app, image: app, volumeMounts: [{name: data, mountPath: /data}]}]
each: {name: db, service: peers, full: false}
run: explain --complete
manifests: [{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: any, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}}]
rows:
  - each: {full: true}
    objects:
      - {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv}, spec: {hostPath: {path: /srv}, claimRef: {name: data-db-10, namespace: default}}}
    answer:
      sandbox.config.hostname: db-10.peers.default.svc.cluster.local
      sandbox.config.labels: {apps.kubernetes.io/pod-index: "10", statefulset.kubernetes.io/pod-name: db-10}
      containers.app.mounts.0: {containerPath: /data, hostPath: /srv}
  - {each: {name: a23456789-123456789-123456789-123456789-123456789-12}, outcome: runs}
  - each: {name: a23456789-123456789-123456789-123456789-123456789-123}
    outcome: runs
    findings: [{is: warning revision-label-at-risk, field: metadata.name, fix: 52 characters}]
  - each: {name: a23456789-123456789-123456789-123456789-123456789-1234}
    outcome: invalid
    findings: [{is: error invalid-metadata, field: metadata.name, says: no more than 63, fix: controller-revision-hash}]
  - {each: {service: Peers}, findings: [{is: error invalid-workload, field: spec.serviceName, at: service}], stage: api-server}
  - {each: {service: Peers}, api: {version: v1.32.9}, findings: [{is: error invalid-network, field: spec.serviceName, at: service}], stage: controller}
---
case: the hostname and subdomain of a StatefulSet's template are overwritten, and so not validated
manifest: |
  apiVersion: apps/v1
  kind: <kind>
  metadata: {name: db}
  spec:
    selector: {matchLabels: {app: db}}
    template:
      metadata: {labels: {app: db}}
      spec:
        <field>: db.example
        containers: [{name: app, image: app}]
each: {kind: StatefulSet, field: hostname}
rows:
  - verdict: runs
  - {each: {field: subdomain}, verdict: runs}
  - {each: {kind: Deployment}, findings: [{is: error invalid-network}]}
