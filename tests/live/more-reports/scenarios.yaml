# Further failures from public bug reports, with near misses that start. ../README.md describes the keys.
# Each comment names the report, as a repository on GitHub and a number.
shared:
  - &first {name: first, image: "localhost/busybox:1"}
  - &work {name: work, emptyDir: {}}
  - &atWork [{name: work, mountPath: /work}]
  - &onWork {<<: *first, volumeMounts: *atWork}
  - &plainUser {runAsUser: 1200, runAsGroup: 1200, fsGroup: 1200}
  - &asRoot {runAsUser: 0}
  - &sealed {readOnlyRootFilesystem: true}
  - &conf {kind: ConfigMap, metadata: {name: conf}, data: {site.ini: "a=1"}}
  - &fromConf [{name: work, configMap: {name: conf}}]
  - &need {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - &shelf {accessModes: [ReadWriteOnce], capacity: {storage: 3Gi}, hostPath: {path: /var/lib/shelf, type: DirectoryOrCreate}}
  - &fromClaim [{name: work, persistentVolumeClaim: {claimName: work}}]
  - &usesClaim {pod: {volumes: *fromClaim}, container: {volumeMounts: *atWork}}
  - &claim {kind: PersistentVolumeClaim, metadata: {name: work}}
  - &login {kind: Secret, type: kubernetes.io/dockerconfigjson, metadata: {name: login}}
  - &usesLogin {pod: {volumes: [{name: work, secret: {secretName: login}}]}, container: {volumeMounts: *atWork}}
  - &service {kind: Service, metadata: {name: app}}
  - &ours {selector: {app: app}}
  - &here {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/os, operator: In, values: [linux]}]}]}}
  - &usual {apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: disks.example.com,
     metadata: {name: usual, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}}
  - &tools {bin/: {}, bin/busybox: {busybox: true}, bin/sh: {link: busybox}, bin/sleep: {link: busybox}, etc/: {}}

images:
  localhost/supervised:1:
    config: {Env: [PATH=/bin], Cmd: [/run.sh]}
    files: {<<: *tools, run/: {}, run.sh: {text: "#!/bin/sh\nbusybox mkdir /run/jobs && exec sleep 2400\n"}}
  localhost/named:1:
    config: {Env: [PATH=/bin], Cmd: [sleep, "2400"], User: watcher}
    files: {<<: *tools, etc/passwd: {text: "watcher:x:900:900::/:\n", mode: 0644}}

scenarios:
  # PrivateBin/helm-chart 54
  - {name: chown-of-config-volume, decidable: manifest, objects: [*conf], pod: {volumes: *fromConf, initContainers: [{<<: *onWork, command: [chown, -R, "1200:90", /work]}]}}
  - {name: ok-chown-of-config-volume-forgiven, decidable: manifest, objects: [*conf],
     pod: {volumes: *fromConf, initContainers: [{<<: *onWork, command: [/bin/sh, -c], args: ["chown -R 1200:90 /work || :"]}]}}
  # hashicorp/vault-helm 972
  - {name: chown-inherits-plain-user, decidable: manifest,
     pod: {securityContext: *plainUser, volumes: [*work], initContainers: [{<<: *onWork, command: [sh, -c, "chown -R 1200:1200 /work"]}]}}
  - {name: ok-chown-overrides-plain-user, decidable: manifest,
     pod: {securityContext: *plainUser, volumes: [*work], initContainers: [{<<: *onWork, securityContext: *asRoot, command: [sh, -c, "chown -R 1200:1200 /work"]}]}}
  # helm/charts 14721
  - {name: chown-ends-script-of-plain-user, decidable: manifest, kind: StatefulSet,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: {runAsUser: 1200}, command: [sh, -c, "mkdir -p /work/db\nchmod 700 /work/db\nchown -R 1200:1200 /work\n"]}]}}
  - {name: ok-echo-ends-script-of-plain-user, decidable: manifest, kind: StatefulSet,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: {runAsUser: 1200}, command: [sh, -c, "mkdir -p /work/db\nchown -R 1200:1200 /work\necho done\n"]}]}}
  # DandyDeveloper/charts 396
  - {name: chown-of-host-folder-to-self, decidable: host,
     pod: {securityContext: *plainUser, volumes: [{name: work, hostPath: {path: /var/lib/cache-one, type: DirectoryOrCreate}}], initContainers: [{<<: *onWork, command: [chown, "1200", /work]}]}}
  # helm/charts 10453
  - {name: chown-of-claim-without-capabilities, decidable: objects,
     pod: {volumes: *fromClaim, initContainers: [{<<: *onWork, securityContext: {runAsUser: 0, capabilities: {drop: [ALL]}}, command: [chown, -R, "470:470", /work]}]},
     objects: [{kind: PersistentVolume, metadata: {name: boards}, spec: {<<: *shelf, storageClassName: boards}}, {<<: *claim, spec: {<<: *need, storageClassName: boards}}]}
  # SonarSource/helm-chart-sonarqube 152
  - {name: chown-amid-strict-script, decidable: manifest,
     pod: {securityContext: *plainUser, volumes: [*work], initContainers: [{<<: *onWork, command: [sh, -ec, "mkdir -p /work/logs\nchown -R 999:0 /work/logs\necho ready\n"]}]}}
  - {name: ok-chown-of-own-folder, decidable: manifest,
     pod: {securityContext: *plainUser, volumes: [*work], initContainers: [{<<: *onWork, command: [sh, -ec, "mkdir -p /work/logs\nchown -R 1200:1200 /work/logs\necho ready\n"]}]}}
  # honestica/lifen-charts 84
  - {name: chown-to-named-user, decidable: image-files,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, image: "localhost/named:1", command: [sh, -c, "set -e\nbusybox chown watcher /work\nsleep 0\n"]}]}}
  # linkerd/linkerd2 6254, with `ip` for iptables
  - {name: network-capability-added-and-dropped, decidable: manifest,
     pod: {initContainers: [{<<: *first, command: [ip, route, add, 203.0.113.0/24, dev, lo], securityContext: {capabilities: {add: [NET_ADMIN, NET_RAW], drop: [NET_ADMIN]}}}]}}
  - {name: ok-network-capability-added, decidable: manifest,
     pod: {initContainers: [{<<: *first, command: [ip, route, add, 203.0.113.0/24, dev, lo], securityContext: {capabilities: {add: [NET_ADMIN], drop: [ALL]}}}]}}
  # openservicemesh/osm 4346
  - {name: network-capability-of-plain-user, decidable: image-files,
     pod: {securityContext: *plainUser, initContainers: [{<<: *first, command: [sh, -c, "ip route add 203.0.113.0/24 dev lo"], securityContext: {capabilities: {add: [NET_ADMIN]}}}]}}
  # PrivateBin/helm-chart 60
  - {name: image-script-writes-to-sealed-root, decidable: "no", container: {image: "localhost/supervised:1", securityContext: *sealed}}
  - {name: ok-image-script-writes-to-volume, decidable: "no", pod: {volumes: [*work]},
     container: {image: "localhost/supervised:1", securityContext: *sealed, volumeMounts: [{name: work, mountPath: /run}]}}
  # bitnami/charts 24473
  - {name: marker-file-on-sealed-root, decidable: image-files, container: {securityContext: *sealed, command: [sh, -c, "touch /etc/.ready && exec sleep 2400"]}}
  # opencost/opencost-helm-chart 40
  - {name: temporary-folder-on-sealed-root, decidable: image-files, pod: {initContainers: [{<<: *first, securityContext: *sealed, command: [mkdir, -p, /tmp/proxy]}]}}
  - {name: ok-temporary-folder-in-volume, decidable: image-files,
     pod: {volumes: [*work], initContainers: [{<<: *first, securityContext: *sealed, command: [mkdir, -p, /tmp/proxy], volumeMounts: [{name: work, mountPath: /tmp}]}]}}
  # FusionAuth/charts 25
  - {name: script-as-only-argument, decidable: image-files, pod: {initContainers: [{<<: *first, args: ["set -x; until true; do sleep 1; done"]}]}}
  - {name: ok-script-after-shell, decidable: image-files, pod: {initContainers: [{<<: *first, args: [/bin/sh, -c, "set -x; until true; do sleep 1; done"]}]}}
  # FusionAuth/fusionauth-containers 50
  - {name: init-names-bash, decidable: image-files, pod: {initContainers: [{<<: *first, command: [/bin/bash, -c, "true"]}]}}
  # buildsec/frsca 307
  - {name: registry-login-is-empty, decidable: objects, <<: *usesLogin, objectRefused: true, objects: [{<<: *login, stringData: {.dockerconfigjson: ""}}]}
  # kubernetes-sigs/kustomize 2925
  - {name: registry-login-under-other-key, decidable: objects, <<: *usesLogin, objectRefused: true, objects: [{<<: *login, stringData: {config.json: "{}"}}]}
  - {name: ok-registry-login-without-entries, decidable: objects, <<: *usesLogin, objects: [{<<: *login, stringData: {.dockerconfigjson: "{}"}}]}
  # helm/helm 7501, aclerici38/pocket-id-operator 117 and polyaxon/polyaxon 138. The pods start without their Services.
  - {name: ok-service-without-ports, decidable: objects, objectRefused: true, objects: [{<<: *service, spec: *ours}]}
  - {name: ok-service-port-zero, decidable: objects, objectRefused: true, objects: [{<<: *service, spec: {<<: *ours, ports: [{port: 0}]}}]}
  - {name: ok-service-node-port-inside, decidable: objects, objectRefused: true, objects: [{<<: *service, spec: {<<: *ours, ports: [{port: 80, nodePort: 30080}]}}]}
  # datawire/edge-stack 65
  - {name: licence-secret-under-other-name, decidable: objects, <<: *usesLogin, objects: [{kind: Secret, metadata: {name: licence}, stringData: {key: sample}}]}
  # hatchet-dev/hatchet-charts 23
  - {name: settings-secret-never-made, decidable: objects, container: {envFrom: [{secretRef: {name: settings}}]}}
  - {name: ok-settings-secret-optional, decidable: objects, container: {envFrom: [{secretRef: {name: settings, optional: true}}]}}
  # goharbor/harbor-helm 88
  - {name: claim-counts-on-default-class, decidable: objects, <<: *usesClaim, objects: [{<<: *claim, spec: *need}]}
  # rackerlabs/understack 54
  - {name: claim-names-absent-class, decidable: objects, <<: *usesClaim, objects: [{<<: *claim, spec: {<<: *need, storageClassName: ordinary}}]}
  # trustyai-explainability/trustyai-service-operator 26
  - {name: named-volume-of-other-class, decidable: objects, <<: *usesClaim,
     objects: [{kind: PersistentVolume, metadata: {name: models}, spec: {<<: *shelf, storageClassName: models}}, {<<: *claim, spec: {<<: *need, volumeName: models, storageClassName: fast}}]}
  # kubernetes/kubernetes 79794
  - {name: block-claim-mounted-as-folder, decidable: objects, <<: *usesClaim, objects: [
      {kind: PersistentVolume, metadata: {name: raw}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 3Gi}, local: {path: /dev/absent}, nodeAffinity: *here, storageClassName: raw, volumeMode: Block}},
      {<<: *claim, spec: {<<: *need, storageClassName: raw, volumeMode: Block}}]}
  - {name: ok-block-claim-not-used, decidable: objects, pod: {volumes: *fromClaim}, objects: [
      {kind: PersistentVolume, metadata: {name: idle}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 3Gi}, local: {path: /dev/absent}, nodeAffinity: *here, storageClassName: idle, volumeMode: Block}},
      {<<: *claim, spec: {<<: *need, storageClassName: idle, volumeMode: Block}}]}
  # kubernetes-sigs/sig-storage-local-static-provisioner 147
  - {name: only-volume-is-block, decidable: objects, <<: *usesClaim, objects: [
      {kind: PersistentVolume, metadata: {name: bare}, spec: {accessModes: [ReadWriteOnce], capacity: {storage: 3Gi}, local: {path: /dev/absent}, nodeAffinity: *here, storageClassName: bare, volumeMode: Block}},
      {<<: *claim, spec: {<<: *need, storageClassName: bare}}]}
  # VictoriaMetrics/operator 482
  - {name: claim-template-without-name, decidable: manifest, kind: StatefulSet, spec: {volumeClaimTemplates: [{spec: {<<: *need, storageClassName: nameless}}]},
     objects: [{kind: PersistentVolume, metadata: {name: nameless}, spec: {<<: *shelf, storageClassName: nameless}}]}
  - {name: ok-claim-template-with-name, decidable: manifest, kind: StatefulSet, spec: {volumeClaimTemplates: [{metadata: {name: work}, spec: {<<: *need, storageClassName: named}}]},
     objects: [{kind: PersistentVolume, metadata: {name: named}, spec: {<<: *shelf, storageClassName: named}}]}
  # astriaorg/astria 1043
  - {name: member-port-name-too-long, decidable: manifest, kind: StatefulSet, container: {ports: [{name: scheduler-metric, containerPort: 9000}]}}
  # cybozu-go/moco 502
  - {name: set-name-of-fifty-three, decidable: manifest, kind: StatefulSet, workloadName: store-12345678901234567890123456789012345678901234567}
  - {name: ok-set-name-of-fifty-two, decidable: manifest, kind: StatefulSet, workloadName: store-1234567890123456789012345678901234567890123456}
  # kubernetes/kubernetes 81147
  - {name: member-container-name-too-long, decidable: manifest, kind: StatefulSet, container: {name: worker-1234567890123456789012345678901234567890123456789012345678}}
  # aws-samples/eks-workshop 1461
  - {name: probe-with-two-handlers, decidable: manifest, container: {readinessProbe: {httpGet: {port: 80}, tcpSocket: {port: 80}}}}
  # slok/sloth 503
  - {name: tolerations-in-container, decidable: manifest, container: {tolerations: [{operator: Exists}]}}
  - {name: ok-tolerations-in-pod, decidable: manifest, pod: {tolerations: [{operator: Exists}]}}
  # kubernetes/kubernetes 138487
  - {name: device-template-not-there, decidable: objects, pod: {resourceClaims: [{name: card, resourceClaimTemplateName: card}]}}
  # helm/charts 20793
  - {name: named-user-must-be-non-root, decidable: image-config, pod: {securityContext: {runAsNonRoot: true}}, container: {image: "localhost/named:1"}}
  - {name: ok-named-user-given-number, decidable: image-config, pod: {securityContext: {runAsNonRoot: true, runAsUser: 900}}, container: {image: "localhost/named:1"}}
  # awslabs/mountpoint-s3-csi-driver 182
  - {name: named-volume-meets-default-class, decidable: objects, batch: default class, <<: *usesClaim,
     objects: [*usual, {kind: PersistentVolume, metadata: {name: bucket}, spec: *shelf}, {<<: *claim, spec: {<<: *need, volumeName: bucket}}]}
  - {name: ok-named-volume-declines-default-class, decidable: objects, batch: default class, <<: *usesClaim,
     objects: [*usual, {kind: PersistentVolume, metadata: {name: pail}, spec: *shelf}, {<<: *claim, spec: {<<: *need, volumeName: pail, storageClassName: ""}}]}
