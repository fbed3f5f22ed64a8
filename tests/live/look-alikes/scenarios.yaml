# The edges of the rules for inline commands, refused objects, static volumes and devices. ../README.md has the keys.
shared:
  - &first {name: first, image: "localhost/busybox:1"}
  - &work {name: work, emptyDir: {}}
  - &atWork [{name: work, mountPath: /work}]
  - &onWork {<<: *first, volumeMounts: *atWork}
  - &linked {image: "localhost/linked:1"}
  - &bare {runAsUser: 0, capabilities: {drop: [ALL]}}
  - &sealed {readOnlyRootFilesystem: true}
  - &conf {kind: ConfigMap, metadata: {name: conf}, data: {site.ini: "a=1"}}
  - &fromConf [{name: work, configMap: {name: conf}}]
  - &withConf {envFrom: [{configMapRef: {name: conf, optional: true}}]}
  - &pass {kind: Secret, metadata: {name: pass}}
  - &withPass {envFrom: [{secretRef: {name: pass, optional: true}}]}
  - &service {kind: Service, metadata: {name: app}}
  - &ours {selector: {app: app}}
  - &spread {topologyKey: kubernetes.io/hostname, maxSkew: 1, whenUnsatisfiable: ScheduleAnyway}
  - &need {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - &shelf {accessModes: [ReadWriteOnce], capacity: {storage: 3Gi}, hostPath: {path: /var/lib/shelf, type: DirectoryOrCreate}}
  - &fromClaim [{name: work, persistentVolumeClaim: {claimName: work}}]
  - &usesClaim {pod: {volumes: *fromClaim}, container: {volumeMounts: *atWork}}
  - &claim {kind: PersistentVolumeClaim, metadata: {name: work}}
  - &waiting {apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer}
  - &class {apiVersion: resource.k8s.io/v1, kind: DeviceClass}
  - &slice {apiVersion: resource.k8s.io/v1, kind: ResourceSlice}
  - &everywhere {allNodes: true, pool: {name: all, generation: 1, resourceSliceCount: 1}}
  - &small {name: small, attributes: {example.com/model: {string: small}, example.com/firmware: {version: 1.2.0}}, capacity: {example.com/memory: {value: 8Gi}}}
  - &large {name: large, attributes: {example.com/model: {string: large}, example.com/firmware: {version: 1.10.0}}, capacity: {example.com/memory: {value: 40Gi}}}
  - &card {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: card}}
  - &withCard {resourceClaims: [{name: card, resourceClaimTemplateName: card}]}
  - &withSharedCard {resourceClaims: [{name: card, resourceClaimName: card}]}

images:
  localhost/linked:1:
    config: {Env: [PATH=/bin], Volumes: {/cache: {}}}
    files: {bin/: {}, bin/busybox: {busybox: true}, bin/sh: {link: busybox}, etc/: {}, cache/: {}, work/: {}, logs: {link: /work}}

scenarios:
  # Shell lists around a command that fails
  - {name: list-last-of-lines, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "echo a\nchown 7 /work\n# done\n"]}]}}
  - {name: list-first-of-and-list, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "chown 7 /work && echo a"]}]}}
  - {name: list-under-set-e, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "set -eu\nchown 7 /work\necho a"]}]}}
  - {name: list-or-exit, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "chown 7 /work || exit 3; echo a"]}]}}
  - {name: list-after-exec, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "cd /work; exec chown 7 /work"]}]}}
  - {name: list-end-of-pipeline, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "echo a | chown 7 /work"]}]}}
  - {name: list-quoted-and-continued, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "chown \\\n  '7' \"/work\" 2>&1"]}]}}
  - {name: ok-list-or-true, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "chown 7 /work || true"]}]}}
  - {name: ok-list-then-echo, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "chown 7 /work; echo a"]}]}}
  - {name: ok-list-and-list-under-set-e, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "set -e; chown 7 /work && echo a; echo b"]}]}}
  - {name: ok-list-start-of-pipeline, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "chown 7 /work | cat"]}]}}
  - {name: ok-list-in-background, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "chown 7 /work &"]}]}}
  - {name: ok-list-negated, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "! chown 7 /work"]}]}}
  - {name: ok-list-as-condition, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "set -e; if chown 7 /work; then echo a; fi"]}]}}
  - {name: ok-list-after-exit, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "test -d /work && exit 0; chown 7 /work"]}]}}
  - {name: ok-list-after-set-plus-e, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "set -e; set +e; chown 7 /work; echo a"]}]}}
  - {name: ok-list-under-trap, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "trap 'exit 0' EXIT; chown 7 /work"]}]}}
  - {name: ok-list-skipped-by-or, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "true || chown 7 /work"]}]}}
  - {name: ok-list-in-comment, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "echo a # ; chown 7 /work"]}]}}
  - {name: ok-list-in-here-document, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "cat <<END\nchown 7 /work\nEND"]}]}}
  - {name: ok-list-as-function, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "chown() { :; }; chown 7 /work"]}]}}
  - {name: ok-list-and-list-or-true, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["sh", "-c", "chown 7 /work && echo a || true"]}]}}

  # chown and chmod
  - {name: ok-chown-to-root-as-root, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: *bare, command: ["chown", "0:0", "/work"]}]}}
  - {name: chown-capability-of-plain-user, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, securityContext: {runAsUser: 1200, capabilities: {add: [CHOWN]}}, command: ["chown", "7", "/work"]}]}}
  - {name: chmod-of-config-key, decidable: manifest,
     pod: {volumes: *fromConf, initContainers: [{<<: *onWork, command: ["chmod", "600", "/work/site.ini"]}]}, objects: [*conf]}
  - {name: chown-reaches-config-key, decidable: manifest,
     objects: [*conf], pod: {volumes: [*work, {name: conf, configMap: {name: conf}}], initContainers: [{<<: *first, command: [chown, -R, "7", /work],
       volumeMounts: [{name: work, mountPath: /work}, {name: conf, mountPath: /work/site.ini, subPath: site.ini}]}]}}
  - {name: ok-chown-to-self-after-root, decidable: manifest,
     pod: {volumes: [*work], initContainers: [{<<: *onWork, command: [chown, "1200", /work]},
       {<<: *onWork, name: second, securityContext: {runAsUser: 1200}, command: [chown, "1200", /work]}]}}

  # The kernel's settings
  - {name: echo-into-proc-sys, decidable: manifest,
     pod: {initContainers: [{<<: *first, command: ["sh", "-c", "echo 2048 > /proc/sys/net/core/somaxconn"]}]}}
  - {name: sysctl-with-net-admin, decidable: manifest,
     pod: {initContainers: [{<<: *first, securityContext: {capabilities: {add: [NET_ADMIN]}}, command: ["sh", "-c", "sysctl -w net.core.somaxconn=2048"]}]}}
  - {name: ok-sysctl-privileged, decidable: manifest,
     pod: {initContainers: [{<<: *first, securityContext: {privileged: true}, command: ["sysctl", "-w", "net.core.somaxconn=2048"]}]}}
  - {name: mount-without-capability, decidable: manifest,
     pod: {initContainers: [{<<: *first, command: ["mount", "-t", "tmpfs", "none", "/tmp"]}]}}
  - {name: ok-mount-only-lists, decidable: manifest,
     pod: {initContainers: [{<<: *first, command: ["mount"]}]}}
  - {name: ok-ip-only-shows, decidable: manifest,
     pod: {initContainers: [{<<: *first, command: ["ip", "route", "show"]}]}}

  # Writes
  - {name: redirect-to-sealed-root, decidable: image-files,
     pod: {initContainers: [{<<: *first, securityContext: *sealed, command: ["sh", "-c", "echo a > /etc/a"]}]}}
  - {name: copy-to-sealed-root, decidable: image-files,
     pod: {initContainers: [{<<: *first, securityContext: *sealed, command: ["sh", "-c", "cp /bin/busybox /tmp"]}]}}
  - {name: ok-sealed-root-has-folder, decidable: image-files,
     pod: {initContainers: [{<<: *first, securityContext: *sealed, command: ["sh", "-c", "mkdir -p /tmp"]}]}}
  - {name: ok-sealed-root-and-devices, decidable: image-files,
     pod: {initContainers: [{<<: *first, securityContext: *sealed, command: ["sh", "-c", "echo a > /dev/null 2>/dev/stderr && touch /dev/shm/a"]}]}}
  - {name: ok-sealed-root-has-working-dir, decidable: image-files,
     pod: {initContainers: [{<<: *first, securityContext: *sealed, workingDir: /srv/app, command: [mkdir, -p, /srv]}]}}
  - {name: ok-sealed-root-links-to-volume, decidable: image-files,
     pod: {volumes: [*work], initContainers: [{<<: [*linked, *onWork], securityContext: *sealed, command: [sh, -c, "echo a > /logs/a"]}]}}
  - {name: ok-sealed-root-has-image-volume, decidable: image-files,
     pod: {initContainers: [{<<: [*linked, *first], securityContext: *sealed, command: [sh, -c, "echo a > /cache/a"]}]}}
  - {name: edit-of-config-key, decidable: manifest,
     pod: {volumes: *fromConf, initContainers: [{<<: *onWork, command: ["sed", "-i", "s/1/2/", "/work/site.ini"]}]}, objects: [*conf]}
  - {name: ok-copy-from-config-volume, decidable: manifest,
     pod: {volumes: *fromConf, initContainers: [{<<: *onWork, command: ["sh", "-c", "cp /work/site.ini /tmp/ && sed s/1/2/ /work/site.ini"]}]}, objects: [*conf]}

  # Tools
  - {name: tool-absent-after-mkdir, decidable: image-files,
     pod: {initContainers: [{<<: *first, command: ["sh", "-c", "mkdir /tmp/a && jq --version"]}]}}
  - {name: tool-absent-by-path, decidable: image-files,
     pod: {initContainers: [{<<: *first, command: ["sh", "-c", "/opt/setup.sh"]}]}}
  - {name: ok-tool-installed-first, decidable: image-files,
     pod: {initContainers: [{<<: *first, command: ["sh", "-c", "ln -s busybox /bin/true2; printf '#!/bin/sh\\n' > /bin/jq; chmod +x /bin/jq; jq"]}]}}
  - {name: ok-tool-built-into-shell, decidable: image-files,
     pod: {initContainers: [{<<: [*linked, *first], command: [sh, -c, "ls /"]}]}}

  # SELinux levels, subPaths and startup probes
  - {name: level-of-container-malformed, decidable: manifest,
     container: {securityContext: {seLinuxOptions: {level: "s0:c1, c2"}}}}
  - {name: level-of-privileged-malformed, decidable: manifest,
     container: {securityContext: {privileged: true, seLinuxOptions: {level: high}}}}
  - {name: level-of-two-digits, decidable: manifest,
     pod: {securityContext: {seLinuxOptions: {level: s15}}}}
  - {name: ok-level-with-ranges, decidable: manifest,
     pod: {securityContext: {seLinuxOptions: {level: "s0-s0:c0.c1023,c7"}}}}
  - {name: sub-path-below-a-key, decidable: objects,
     objects: [*conf], pod: {volumes: *fromConf}, container: {volumeMounts: [{name: work, mountPath: /a, subPath: site.ini/a}]}}
  - {name: sub-path-below-a-projected-file, decidable: manifest,
     pod: {volumes: [{name: work, projected: {sources: [{downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}}]}}]}, container: {volumeMounts: [{name: work, mountPath: /a, subPath: name/a}]}}
  - {name: ok-sub-path-in-folder-of-items, decidable: objects,
     objects: [*conf], pod: {volumes: [{name: work, configMap: {name: conf, items: [{key: site.ini, path: a/b}]}}]}, container: {volumeMounts: [{name: work, mountPath: /a, subPath: a/b}]}}
  - {name: start-probe-port-undeclared, decidable: manifest,
     container: {startupProbe: {periodSeconds: 4, tcpSocket: {port: web}}}}
  - {name: spread-key-selected-by-expression, decidable: manifest,
     kind: Pod, pod: {topologySpreadConstraints: [{<<: *spread, matchLabelKeys: [app], labelSelector: {matchExpressions: [{key: app, operator: Exists}]}}]}}
  - {name: ok-spread-key-not-a-label, decidable: manifest,
     pod: {topologySpreadConstraints: [{<<: *spread, matchLabelKeys: [tier], labelSelector: {matchLabels: {tier: web}}}]}}
  - {name: ok-spread-by-revision, decidable: manifest,
     pod: {topologySpreadConstraints: [{<<: *spread, matchLabelKeys: [pod-template-hash], labelSelector: {matchLabels: {app: app}}}]}}

  # Refused objects
  - {name: claim-without-access-mode, decidable: objects,
     <<: *usesClaim, objectRefused: true, objects: [{<<: *claim, spec: {resources: {requests: {storage: 1Gi}}}}]}
  - {name: secret-label-malformed, decidable: objects,
     objectRefused: true, container: {envFrom: [{secretRef: {name: pass}}]}, objects: [{kind: Secret, metadata: {name: pass, labels: {chart: app-1.0.0+build}}}]}
  - {name: ok-refused-config-is-optional, decidable: objects,
     objectRefused: true, container: {envFrom: [{configMapRef: {name: conf, optional: true}}]}, objects: [{<<: *conf, data: {a b: c}}]}

  # Static volumes
  - {name: named-volume-is-anothers, decidable: objects,
     <<: *usesClaim, objects: [{kind: PersistentVolume, metadata: {name: held}, spec: {<<: *shelf, storageClassName: held, claimRef: {namespace: elsewhere, name: work}}},
       {<<: *claim, spec: {<<: *need, storageClassName: held, volumeName: held}}]}
  - {name: named-volume-has-stale-claim, decidable: objects,
     <<: *usesClaim, objects: [{kind: PersistentVolume, metadata: {name: stale}, spec: {<<: *shelf, storageClassName: stale, claimRef: {namespace: named-volume-has-stale-claim, name: work, uid: 00000000-0000-4000-8000-000000000002}}},
       {<<: *claim, spec: {<<: *need, storageClassName: stale, volumeName: stale}}]}
  - {name: ok-both-name-each-other, decidable: objects,
     <<: *usesClaim, objects: [{kind: PersistentVolume, metadata: {name: mutual}, spec: {<<: *shelf, storageClassName: mutual, claimRef: {namespace: ok-both-name-each-other, name: work}}},
       {<<: *claim, spec: {<<: *need, storageClassName: other, volumeName: mutual}}]}
  - {name: ok-both-name-each-other-too-small, decidable: objects,
     <<: *usesClaim, objects: [{kind: PersistentVolume, metadata: {name: tiny}, spec: {<<: *shelf, storageClassName: tiny, capacity: {storage: 1Mi}, claimRef: {namespace: ok-both-name-each-other-too-small, name: work}}},
       {<<: *claim, spec: {<<: *need, storageClassName: tiny, volumeName: tiny}}]}
  - {name: reserved-volume-too-small, decidable: objects,
     <<: *usesClaim, objects: [{kind: PersistentVolume, metadata: {name: small}, spec: {<<: *shelf, storageClassName: small, capacity: {storage: 1Mi}, claimRef: {namespace: reserved-volume-too-small, name: work}}},
       {<<: *claim, spec: {<<: *need, storageClassName: small}}]}
  - {name: ok-reserved-volume-not-selected, decidable: objects,
     <<: *usesClaim, objects: [{kind: PersistentVolume, metadata: {name: plain}, spec: {<<: *shelf, storageClassName: plain, claimRef: {namespace: ok-reserved-volume-not-selected, name: work}}},
       {<<: *claim, spec: {<<: *need, storageClassName: plain, selector: {matchLabels: {tier: gold}}}}]}
  - {name: pinned-pod-claim-waits, decidable: objects,
     pod: {nodeName: node1, volumes: *fromClaim}, container: {volumeMounts: *atWork}, objects: [{<<: *waiting, metadata: {name: late}}, {kind: PersistentVolume, metadata: {name: late}, spec: {<<: *shelf, storageClassName: late}},
       {<<: *claim, spec: {<<: *need, storageClassName: late}}]}
  - {name: ok-pinned-pod-claim-names-volume, decidable: objects,
     pod: {nodeName: node1, volumes: *fromClaim}, container: {volumeMounts: *atWork}, objects: [{<<: *waiting, metadata: {name: direct}}, {kind: PersistentVolume, metadata: {name: direct}, spec: {<<: *shelf, storageClassName: direct}},
       {<<: *claim, spec: {<<: *need, storageClassName: direct, volumeName: direct}}]}
  - {name: ok-pinned-pod-volume-reserved, decidable: objects,
     pod: {nodeName: node1, volumes: *fromClaim}, container: {volumeMounts: *atWork}, objects: [{<<: *waiting, metadata: {name: ready}}, {kind: PersistentVolume, metadata: {name: ready}, spec: {<<: *shelf, storageClassName: ready, claimRef: {namespace: ok-pinned-pod-volume-reserved, name: work}}},
       {<<: *claim, spec: {<<: *need, storageClassName: ready}}]}
  - {name: pinned-pod-claim-has-no-volume, decidable: objects,
     pod: {nodeName: node1, volumes: *fromClaim}, container: {volumeMounts: *atWork}, objects: [{<<: *claim, spec: {<<: *need, storageClassName: nowhere}}]}

  # Devices. No driver runs, so a pod that gets its devices is stopped by the kubelet.
  - {name: three-devices-of-two, decidable: objects,
     pod: *withCard, objects: [
      {<<: *class, metadata: {name: three-devices-of-two.example.com}, spec: {selectors: [{cel: {expression: "device.driver == 'three-devices-of-two.example.com'"}}]}},
      {<<: *slice, metadata: {name: three-devices-of-two}, spec: {<<: *everywhere, driver: three-devices-of-two.example.com, devices: [*small, *large]}},
      {<<: *card, spec: {spec: {devices: {requests: [{name: a, exactly: {deviceClassName: three-devices-of-two.example.com, count: 3}}]}}}}]}
  - {name: two-devices-of-two, decidable: objects,
     pod: *withCard, objects: [
      {<<: *class, metadata: {name: two-devices-of-two.example.com}, spec: {selectors: [{cel: {expression: "device.driver == 'two-devices-of-two.example.com'"}}]}},
      {<<: *slice, metadata: {name: two-devices-of-two}, spec: {<<: *everywhere, driver: two-devices-of-two.example.com, devices: [*small, *large]}},
      {<<: *card, spec: {spec: {devices: {requests: [{name: a, exactly: {deviceClassName: two-devices-of-two.example.com, count: 2}}]}}}}]}
  - {name: device-with-enough-memory, decidable: objects,
     pod: *withCard, objects: [
      {<<: *class, metadata: {name: device-with-enough-memory.example.com}, spec: {selectors: [{cel: {expression: "device.driver == 'device-with-enough-memory.example.com'"}}]}},
      {<<: *slice, metadata: {name: device-with-enough-memory}, spec: {<<: *everywhere, driver: device-with-enough-memory.example.com, devices: [*small, *large]}},
      {<<: *card, spec: {spec: {devices: {requests: [{name: a, exactly: {deviceClassName: device-with-enough-memory.example.com, selectors: [{cel: {expression: "device.capacity['example.com'].memory.compareTo(quantity('20Gi')) >= 0 && device.attributes['example.com'].firmware.isGreaterThan(semver('1.9.0'))"}}]}}]}}}}]}
  - {name: device-attribute-misspelt, decidable: objects,
     pod: *withCard, objects: [
      {<<: *class, metadata: {name: device-attribute-misspelt.example.com}, spec: {selectors: [{cel: {expression: "device.driver == 'device-attribute-misspelt.example.com'"}}]}},
      {<<: *slice, metadata: {name: device-attribute-misspelt}, spec: {<<: *everywhere, driver: device-attribute-misspelt.example.com, devices: [*small, *large]}},
      {<<: *card, spec: {spec: {devices: {requests: [{name: a, exactly: {deviceClassName: device-attribute-misspelt.example.com, selectors: [{cel: {expression: "device.attributes['example.com'].modell == 'large'"}}]}}]}}}}]}
  - {name: two-requests-one-device, decidable: objects,
     pod: *withCard, objects: [
      {<<: *class, metadata: {name: two-requests-one-device.example.com}, spec: {selectors: [{cel: {expression: "device.driver == 'two-requests-one-device.example.com'"}}]}},
      {<<: *slice, metadata: {name: two-requests-one-device}, spec: {<<: *everywhere, driver: two-requests-one-device.example.com, devices: [*small, *large]}},
      {<<: *card, spec: {spec: {devices: {requests: [{name: a, exactly: {deviceClassName: two-requests-one-device.example.com, selectors: [{cel: {expression: "device.attributes['example.com'].model == 'large'"}}]}}, {name: b, exactly: {deviceClassName: two-requests-one-device.example.com, selectors: [{cel: {expression: "device.attributes['example.com'].model != 'small'"}}]}}]}}}}]}
  - {name: second-choice-of-device, decidable: objects,
     pod: *withCard, objects: [
      {<<: *class, metadata: {name: second-choice-of-device.example.com}, spec: {selectors: [{cel: {expression: "device.driver == 'second-choice-of-device.example.com'"}}]}},
      {<<: *slice, metadata: {name: second-choice-of-device}, spec: {<<: *everywhere, driver: second-choice-of-device.example.com, devices: [*small, *large]}},
      {<<: *card, spec: {spec: {devices: {requests: [{name: a, firstAvailable: [{name: many, deviceClassName: second-choice-of-device.example.com, count: 5}, {name: one, deviceClassName: second-choice-of-device.example.com}]}]}}}}]}
  - {name: all-of-no-devices, decidable: objects,
     pod: *withCard, objects: [
      {<<: *class, metadata: {name: all-of-no-devices.example.com}, spec: {selectors: [{cel: {expression: "device.driver == 'all-of-no-devices.example.com'"}}]}},
      {<<: *slice, metadata: {name: all-of-no-devices}, spec: {<<: *everywhere, driver: all-of-no-devices.example.com, devices: [*small, *large]}},
      {<<: *card, spec: {spec: {devices: {requests: [{name: a, exactly: {deviceClassName: all-of-no-devices.example.com, allocationMode: All, selectors: [{cel: {expression: "has(device.attributes['other.example.com'].model)"}}]}}]}}}}]}
  - {name: devices-must-match, decidable: objects,
     pod: *withCard, objects: [
      {<<: *class, metadata: {name: devices-must-match.example.com}, spec: {selectors: [{cel: {expression: "device.driver == 'devices-must-match.example.com'"}}]}},
      {<<: *slice, metadata: {name: devices-must-match}, spec: {<<: *everywhere, driver: devices-must-match.example.com, devices: [*small, *large]}},
      {<<: *card, spec: {spec: {devices: {requests: [{name: a, exactly: {deviceClassName: devices-must-match.example.com, count: 2}}], constraints: [{matchAttribute: example.com/model}]}}}}]}
  - {name: shared-device-claim-absent, decidable: objects,
     pod: *withSharedCard}

  # Objects that the pod can do without, so that only the server's answer to them differs.
  - {name: ok-config-key-of-dots, decidable: objects, objectRefused: true, container: *withConf,
     objects: [{<<: *conf, data: {..data: a}}]}
  - {name: ok-config-key-twice, decidable: objects, objectRefused: true, container: *withConf,
     objects: [{<<: *conf, data: {a: b}, binaryData: {a: Yg==}}]}
  - {name: ok-config-key-with-dot-first, decidable: objects, container: *withConf,
     objects: [{<<: *conf, data: {.env: a}}]}
  - {name: ok-secret-key-with-colon, decidable: objects, objectRefused: true, container: *withPass,
     objects: [{<<: *pass, stringData: {"user:sample": a}}]}
  - {name: ok-tls-without-key, decidable: objects, objectRefused: true, container: *withPass,
     objects: [{<<: *pass, type: kubernetes.io/tls, stringData: {tls.crt: a}}]}
  - {name: ok-tls-left-empty, decidable: objects, container: *withPass,
     objects: [{<<: *pass, type: kubernetes.io/tls, data: {tls.crt: "", tls.key: ""}}]}
  - {name: ok-login-without-either, decidable: objects, objectRefused: true, container: *withPass,
     objects: [{<<: *pass, type: kubernetes.io/basic-auth, stringData: {user: a}}]}
  - {name: ok-login-with-one, decidable: objects, container: *withPass,
     objects: [{<<: *pass, type: kubernetes.io/basic-auth, stringData: {password: ""}}]}
  - {name: ok-ssh-key-empty, decidable: objects, objectRefused: true, container: *withPass,
     objects: [{<<: *pass, type: kubernetes.io/ssh-auth, stringData: {ssh-privatekey: ""}}]}
  - {name: ok-token-without-account, decidable: objects, objectRefused: true, container: *withPass,
     objects: [{<<: *pass, type: kubernetes.io/service-account-token}]}
  - {name: ok-registry-login-is-list, decidable: objects, objectRefused: true, container: *withPass,
     objects: [{<<: *pass, type: kubernetes.io/dockercfg, stringData: {.dockercfg: "[]"}}]}
  - {name: ok-registry-login-replaced, decidable: objects, container: *withPass,
     objects: [{<<: *pass, type: kubernetes.io/dockercfg, data: {.dockercfg: eA==}, stringData: {.dockercfg: "null"}}]}
  - {name: ok-headless-without-ports, decidable: objects,
     objects: [{<<: *service, spec: {<<: *ours, clusterIP: None}}]}
  - {name: ok-headless-balancer, decidable: objects, objectRefused: true,
     objects: [{<<: *service, spec: {<<: *ours, clusterIP: None, type: LoadBalancer, ports: [{port: 80}]}}]}
  - {name: ok-ports-without-names, decidable: objects, objectRefused: true,
     objects: [{<<: *service, spec: {<<: *ours, ports: [{port: 80}, {port: 81}]}}]}
  - {name: ok-port-names-alike, decidable: objects, objectRefused: true,
     objects: [{<<: *service, spec: {<<: *ours, ports: [{name: a, port: 80}, {name: a, port: 81}]}}]}
  - {name: ok-port-twice, decidable: objects, objectRefused: true,
     objects: [{<<: *service, spec: {<<: *ours, ports: [{name: a, port: 80}, {name: b, port: 80, protocol: TCP}]}}]}
  - {name: ok-port-in-two-protocols, decidable: objects,
     objects: [{<<: *service, spec: {<<: *ours, ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP}]}}]}
  - {name: ok-long-service-port-name, decidable: objects,
     objects: [{<<: *service, spec: {<<: *ours, ports: [{name: longer-than-a-containers-port-name, port: 80, targetPort: ""}]}}]}
  - {name: ok-target-port-number-as-text, decidable: objects, objectRefused: true,
     objects: [{<<: *service, spec: {<<: *ours, ports: [{port: 80, targetPort: "8080"}]}}]}
  - {name: ok-protocol-in-lower-case, decidable: objects, objectRefused: true,
     objects: [{<<: *service, spec: {<<: *ours, ports: [{port: 80, protocol: tcp}]}}]}
  - {name: ok-service-type-misspelt, decidable: objects, objectRefused: true,
     objects: [{<<: *service, spec: {<<: *ours, type: Nodeport, ports: [{port: 80}]}}]}
  - {name: ok-node-port-zero-inside, decidable: objects,
     objects: [{<<: *service, spec: {<<: *ours, ports: [{port: 80, nodePort: 0}]}}]}
  - {name: ok-external-name-absent, decidable: objects, objectRefused: true,
     objects: [{<<: *service, spec: {<<: *ours, type: ExternalName}}]}
  - {name: ok-service-name-with-dot, decidable: objects, objectRefused: true,
     objects: [{kind: Service, metadata: {name: app.v1}, spec: {<<: *ours, ports: [{port: 80}]}}]}
