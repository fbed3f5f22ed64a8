# Not for kubelets before 1.33: they would run git or mount.
topic: volumes/plugins
scenarios:
  git-repo: {spec: {volumes: [{name: v, gitRepo: {repository: /none}}]}, container: &m {volumeMounts: [{name: v, mountPath: /a}]}}
  git-repo-unused: {spec: {volumes: [{name: v, gitRepo: {repository: /none}}]}}
  rbd: {spec: {volumes: [{name: v, rbd: {monitors: [127.0.0.1], image: a}}]}, container: *m}
  cephfs: {spec: {volumes: [{name: v, cephfs: {monitors: [127.0.0.1]}}]}, container: *m}
  glusterfs: {spec: {volumes: [{name: v, glusterfs: {endpoints: a, path: a}}]}, container: *m}
  glusterfs-unused: {spec: {volumes: [{name: v, glusterfs: {endpoints: a, path: a}}]}}
  flocker: {spec: {volumes: [{name: v, flocker: {datasetName: a}}]}, container: *m}
  quobyte: {spec: {volumes: [{name: v, quobyte: {registry: "127.0.0.1:1", volume: a}}]}, container: *m}
  storageos: {spec: {volumes: [{name: v, storageos: {volumeName: a}}]}, container: *m}
  scale-io: {spec: {volumes: [{name: v, scaleIO: {gateway: "http://127.0.0.1:1", system: a, volumeName: a, secretRef: {name: a}}}]}, container: *m}
  photon: {spec: {volumes: [{name: v, photonPersistentDisk: {pdID: a}}]}, container: *m}
  huge-other-size: {spec: {volumes: [{name: v, emptyDir: {medium: HugePages-1Gi}}]}, container: {volumeMounts: [{name: v, mountPath: /a}], resources: {limits: {hugepages-2Mi: "0", cpu: 10m}}}}
  huge-two-sizes: {spec: {volumes: [{name: v, emptyDir: {medium: HugePages}}]}, container: {volumeMounts: [{name: v, mountPath: /a}], resources: {limits: {hugepages-2Mi: "0", hugepages-1Gi: "0", cpu: 10m}}}}
  projected-bad-container: {spec: {volumes: [{name: v, projected: {sources: [{downwardAPI: {items: [{path: a, resourceFieldRef: {containerName: zz, resource: limits.cpu}}, {path: b, resourceFieldRef: {containerName: yy, resource: limits.cpu}}]}}, {configMap: {name: gone}}]}}]}, container: *m}
  pull-secrets: {spec: {imagePullSecrets: [{name: b}, {name: ""}, {name: a}]}}
  pull-secret-and-volume: {spec: {imagePullSecrets: [{name: b}], volumes: [{name: v, configMap: {name: gone}}]}, container: *m}
