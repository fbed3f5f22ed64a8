case: a volume's source is missing
spec: |
  volumes:
    - {name: unused, configMap: {name: absent}}
    - {name: data, <source>}  # <-
  containers: [{name: app, image: app, volumeMounts: [{name: data, mountPath: /data}]}]
objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {a: b}}]
run: check --complete
outcome: sandbox-error
rows:
  - each: {source: "configMap: {name: absent}"}
    findings:
      - is: error volume-setup-fails
        field: spec.volumes[1]
        reason: FailedMount
        says: configmap "absent" not found
        effect: ContainerCreating
        fix: mark the source optional
  - each: {source: "configMap: {name: settings, items: [{key: c, path: c}]}"}
    run: check
    findings: [{is: error volume-setup-fails, says: "non-existent config key: c"}]
  - {each: {source: "persistentVolumeClaim: {claimName: disk}"}, findings: [{is: error claim-missing, fix: Create the claim}]}
  # Facts that list no host path say nothing of any.
  - {each: {source: "hostPath: {path: /srv, type: Directory}"}, outcome: runs}
  - {each: {source: "hostPath: {path: /srv, type: Directory}"}, node: {facts: {hostDirectories: [/var]}}, findings: [{is: error volume-setup-fails, says: /srv is not a directory}]}
  - {each: {source: ["secret: {secretName: absent, optional: true}", "hostPath: {path: /srv, type: DirectoryOrCreate}"]}, outcome: runs}
  - {each: {source: "configMap: {name: absent}"}, run: check, outcome: runs}
---
case: a pod that names its node misses its claim there
spec: "nodeName: n1\nvolumes: [{name: d, persistentVolumeClaim: {claimName: disk}}]\ncontainers: [{name: app, image: app, volumeMounts: [{name: d, mountPath: /d}]}]\n"
node: {}
run: check --complete
stage: kubelet
findings: [{is: error volume-setup-fails, fix: Create the claim}]
---
case: a subpath may use a Service's variable
spec: |
  volumes: [{name: v, emptyDir: {}}]
  containers: [{name: app, image: app, volumeMounts: [{name: v, mountPath: /v, subPathExpr: $(<name>)}]}]
manifests: [{apiVersion: v1, kind: Service, metadata: {name: my-port-db}, spec: {ports: [{port: 80}]}}]
rows:
  - {each: {name: [MY_PORT_DB_SERVICE_PORT, MY_PORT_DB_PORT_80_TCP_PORT]}, verdict: runs}
  - {each: {name: MY_PORT}, answer: {workloads.0.verdict: fails}, findings: [{is: error subpath-refused}]}
---
case: a file is created only in a directory that exists
spec: |
  volumes: [{name: f, hostPath: {path: <path>, type: FileOrCreate}}, {name: d, hostPath: {path: /opt/app, type: DirectoryOrCreate}}]
  containers: [{name: app, image: app, volumeMounts: [{name: f, mountPath: /f}, {name: d, mountPath: /d}]}]
node: {facts: {hostDirectories: [/var/run]}}
run: check --complete
rows:
  - {each: {path: /srv/app/lock}, findings: [{is: error volume-setup-fails, says: "open /srv/app/lock: no such file or directory"}]}
  - {each: {path: [/var/run/lock, /lock, /opt/app/lock]}, verdict: runs}
  - {each: {path: /srv/app/lock}, run: check, verdict: runs}
