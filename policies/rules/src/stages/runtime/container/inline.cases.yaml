case: chown in an init container
spec: |
  volumes: [{name: data, <volume>}]
  initContainers:
    - name: own
      image: app
      command: <command>  # <-
      securityContext: <security>
      volumeMounts: [{name: data, mountPath: /data}]
  containers: [{name: app, image: app}]
each: {volume: "emptyDir: {}", command: "[chown, -R, '7:7', /data]", security: "{runAsUser: 7}"}
rows:
  - stage: runtime
    findings: [{is: error command-cannot-succeed, field: "spec.initContainers[0].command", says: Operation not permitted, fix: "runAsUser: 0"}]
  - each:
      security: "{capabilities: {drop: [ALL]}}"
      command: ["[sh, -c, 'echo a; chown 7 /data']", "[bash, -euo, pipefail, -c, 'chown 7 /data; echo a']", "[sh, -c, 'chown 7 /data || exit 1; echo a']"]
    findings: [{is: error command-cannot-succeed, effect: capability CHOWN}]
  - {each: {security: ["{}", "{runAsUser: 0}", "{runAsUser: 0, capabilities: {drop: [ALL], add: [CHOWN]}}"]}, verdict: runs}
  # A file server has its own rules.
  - {each: {volume: ["nfs: {server: a, path: /}", "persistentVolumeClaim: {claimName: data}"], security: "{runAsUser: 8}"}, verdict: runs}
  - each:
      command:
        - "[sh, -c, 'chown 7 /data || true']"
        - "[sh, -c, 'chown 7 /data; echo a']"
        - "[sh, -c, 'chown $OWNER /data']"
        - "[sh, -c, 'chown `id -u` /data']"
        - "[sh, -c, 'PATH=/opt; chown 7 /data']"
        - "[sh, -c, 'test -d /data && exit; chown 7 /data']"
        - "[sh, -c, 'chown 7 /data; for a in b; do :; done']"
        - "[/opt/chown, '7', /data]"
    verdict: runs
---
case: sysctl in a container without privilege
spec: "containers: [{name: app, image: <image>, command: [sysctl, <argument>], securityContext: {privileged: <privileged>}}]"
each: {image: "busybox:1.36", argument: vm.max_map_count=262144, privileged: false}
rows:
  - findings: [{is: error command-cannot-succeed, says: Read-only file system, fix: privileged}]
  # Some releases of procps only complain.
  - {each: {image: debian}, findings: [{is: warning command-cannot-succeed}]}
  - {each: {privileged: true}, verdict: runs}
  - {each: {argument: vm.max_map_count}, verdict: runs}
---
case: a write to a read-only root needs the image's files, since any path may be a link
spec: "containers: [{name: app, image: app, command: [sh, -c, 'echo a > /etc/a'], securityContext: {readOnlyRootFilesystem: true}}]"
rows:
  - verdict: runs
  - objects:
      - apiVersion: podfate.dev/v1alpha1
        kind: ImageFacts
        metadata: {name: app}
        spec: {platforms: [{os: linux, architecture: amd64, files: {/etc: {type: directory}, /etc/a: {type: absent}}}]}
    findings: [{is: error command-cannot-succeed, effect: read-only root, fix: emptyDir}]
---
case: a failure after a command that may run for ever
spec: "containers: [{name: app, image: app, command: [sh, -c, '<first>; echo 1 > /proc/sys/vm/a']}]"
rows:
  - {each: {first: echo a}, findings: [{is: error command-cannot-succeed}]}
  - {each: {first: [nginx, sleep 3600]}, verdict: runs}
