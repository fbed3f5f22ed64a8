# Paths follow the node's system, not podfate's.
case: a host path and a mount path
spec: |
  volumes: [{name: data, hostPath: {path: '<path>'}}]
  containers: [{name: app, image: app, volumeMounts: [{name: data, mountPath: '<path>', mountPropagation: HostToContainer}]}]
node: {os: windows, facts: {images: {app: {}, 'app:1': {}}}}
run: explain
each: {host: <path>, inside: <path>}
answer: {containers.app.mounts.0: {hostPath: <host>, containerPath: <inside>, propagation: null}}
rows:
  - each: {path: ['C:\data', "D:", '\\.\pipe\containerd', '\\server\share']}
  - each: {path: /var/log, host: "c:/var/log"}
  - each: {path: '\k\logs', host: 'c:\k\logs'}
  - each: {path: data/x, inside: 'c:\data/x'}
  - each: {path: //./pipe/name, host: "c://./pipe/name"}
---
case: a subPath
spec: |
  volumes: [{name: data, hostPath: {path: 'C:\data'}}]
  containers:
    - name: app
      image: app
      volumeMounts:
        - {name: data, mountPath: /data, subPath: '<path>'}  # <-
node: {os: windows, facts: {images: {app: {}, 'app:1': {}}}}
run: explain
rows:
  - {each: {path: [a/b, 'a\b', a//b/]}, answer: {containers.app.mounts.0.hostPath: 'C:\data\a\b'}}
  - {each: {path: "D:"}, outcome: runs}
  - each: {path: ['C:\data', '\k\logs', '\\.\pipe\name']}
    outcome: container-error
    findings: [{is: error subpath-refused, field: "spec.containers[0].volumeMounts[0].subPath", says: must not be an absolute path}]
  - {each: {path: 'a\..\b'}, outcome: container-error, findings: [{is: error subpath-refused, says: "must not contain '..'"}]}
  - {each: {path: ['a\..\b', 'C:\data']}, node: {os: linux}, outcome: runs}
  - {each: {path: /var/log}, outcome: invalid, findings: [{is: error invalid-volume}, {is: error subpath-refused}]}
---
case: a host path that climbs
spec: |
  volumes: [{name: data, hostPath: {path: 'C:\a\..\b'}}]  # <-
  containers: [{name: app, image: app, volumeMounts: [{name: data, mountPath: /data}]}]
node: {os: windows, facts: {images: {app: {}, 'app:1': {}}}}
outcome: sandbox-error
findings: [{is: error volume-setup-fails, field: "spec.volumes[0]", says: "must not contain '..'", fix: without ..}]
---
case: the kubelet's own directories, a local PersistentVolume at D:, and the hosts file
spec: |
  volumes: [{name: scratch}, {name: disk, persistentVolumeClaim: {claimName: disk}}]
  containers: [{name: app, image: app, volumeMounts: [{name: scratch, mountPath: /tmp}, {name: disk, mountPath: "E:"}]}]
running: true
objects:
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: disk}, spec: {volumeName: pv}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv}, spec: {local: {path: "D:"}}}
node: {os: windows, facts: {images: {app: {}}, sandboxIPs: [10.0.0.5]}}
run: explain
outcome: runs
answer:
  sandbox.config.logDirectory: \var\log\pods\default_web_u-1
  containers.app.logPath: app\0.log
  containers.app.mounts:
    - {containerPath: /tmp, hostPath: 'c:\var\lib\kubelet\pods\u-1\volumes\kubernetes.io~empty-dir\scratch'}
    - {containerPath: "E:", hostPath: 'c:\var\lib\kubelet\pods\u-1\volumes\kubernetes.io~local-volume\pv'}
    - {containerPath: 'C:\Windows\System32\drivers\etc\hosts', hostPath: 'c:\var\lib\kubelet\pods\u-1\etc-hosts'}
    - {containerPath: "c:/dev/termination-log"}
  etcHosts: "# Kubernetes-managed hosts file.\n127.0.0.1\tlocalhost\n::1\tlocalhost ip6-localhost ip6-loopback\n\
    fe00::0\tip6-localnet\nfe00::0\tip6-mcastprefix\nfe00::1\tip6-allnodes\nfe00::2\tip6-allrouters\n10.0.0.5\tweb\n"
---
case: only the exact path takes the hosts file's place
spec: |
  volumes: [{name: own}]
  containers: [{name: app, image: app, volumeMounts: [{name: own, mountPath: '<path>'}]}]
running: true
node: {os: windows, facts: {images: {app: {}, 'app:1': {}}}}
run: explain
rows:
  - {each: {path: 'C:\Windows\System32\drivers\etc\hosts'}, answer: {etcHosts: null, containers.app.mounts: [{}, {}]}}
  - {each: {path: ['c:\windows\system32\drivers\etc\hosts', /etc/hosts]}, answer: {containers.app.mounts: [{}, {}, {}]}}
