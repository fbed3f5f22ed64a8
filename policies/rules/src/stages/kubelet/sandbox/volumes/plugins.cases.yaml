case: a type of volume whose plugin is gone
spec: |
  containers: [{name: app, image: app, volumeMounts: [{name: data, mountPath: /data}]}]
  volumes:
    - {name: data, <source>}  # <-
node: {version: <version>}
rows:
  - each: {source: "rbd: {monitors: [192.0.2.1], image: a}", version: v1.31.0}
    outcome: sandbox-error
    findings: [{is: error volume-type-removed, field: "spec.volumes[0].rbd", reason: FailedMount, fix: CSI driver}]
  - {each: {source: "rbd: {monitors: [192.0.2.1], image: a}", version: v1.30.9}, verdict: runs}
  - each: {source: "gitRepo: {repository: a}", version: [v1.33.0, v1.36.0]}
    findings: [{is: error volume-type-removed, field: "spec.volumes[0].gitRepo", fix: init container}]
  - {each: {source: "gitRepo: {repository: a}", version: v1.32.9}, verdict: runs}
  - each: {source: "gitRepo: {repository: a}", version: v1.35.0}
    node: {kubelet: {clusterDNS: [10.96.0.10], featureGates: {GitRepoVolumeDriver: true}}}
    verdict: runs
  - each: {source: "persistentVolumeClaim: {claimName: old}", version: v1.34.3}
    objects:
      - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: old}, spec: {volumeName: pv-1}}
      - {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv-1}, spec: {cephfs: {monitors: [192.0.2.1]}}}
    findings: [{is: error volume-type-removed, field: "spec.volumes[0]", says: 'volume "pv-1"', fix: no cephfs plugin}]
  - each: {source: "emptyDir: {medium: memory}", version: v1.34.3}
    findings: [{is: error volume-setup-fails, field: "spec.volumes[0]", says: unknown storage medium, fix: Memory}]
