# What stands between admission and a sandbox.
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
  - {each: {source: "persistentVolumeClaim: {claimName: disk}"}, findings: [{is: error volume-setup-fails, fix: Create the claim}]}
  - {each: {source: "hostPath: {path: /srv, type: Directory}"}, findings: [{is: error volume-setup-fails, says: /srv is not a directory}]}
  - {each: {source: ["secret: {secretName: absent, optional: true}", "hostPath: {path: /srv, type: DirectoryOrCreate}"]}, outcome: runs}
  - {each: {source: "configMap: {name: absent}"}, run: check, outcome: runs}
---
case: a resolv.conf that does not parse stops every DNS policy
spec: "dnsPolicy: <policy>"
each: {policy: [ClusterFirst, Default]}
node: {facts: {resolvConf: "nameserver\n"}}
outcome: sandbox-error
findings: [{is: error resolv-conf-unreadable, field: spec.dnsPolicy, reason: FailedCreatePodSandBox, fix: an address}]
---
case: the kernel takes a host name of 64 bytes, of which 26 here are the namespace and the cluster's domain
spec: |
  hostname: <hostname>
  subdomain: service
  setHostnameAsFQDN: true  # <-
run: explain
rows:
  - each: {hostname: a23456789-123456789-1234567890}
    answer: {sandbox.config.hostname: <hostname>.service.default.svc.cluster.local}
  - each: {hostname: a23456789-123456789-123456789-12}
    outcome: sandbox-error
    answer: {sandbox: null}
    findings: [{is: error fqdn-too-long, field: spec.setHostnameAsFQDN, says: 66 characters requested, fix: "by 2, or remove"}]
---
case: a stored pod whose RuntimeClass is gone
spec: "runtimeClassName: vm"
running: true
run: check --complete
outcome: sandbox-error
findings: [{is: error runtime-class-deleted, field: spec.runtimeClassName, effect: runs now, fix: Create the RuntimeClass again}]
---
case: a sidecar's host port is not mapped
spec: |
  initContainers:
    - name: proxy
      image: proxy
      restartPolicy: Always
      ports:
        - containerPort: 80
          hostPort: 8080  # <-
run: explain
answer: {sandbox.config.portMappings: null}
findings: [{is: warning init-host-port-ignored, field: "spec.initContainers[0].ports[0].hostPort", fix: regular container}]
---
case: the hosts file and the downward API of a dual-stack pod
spec: |
  subdomain: shop
  hostAliases: [{ip: 192.0.2.9, hostnames: [db, db.example]}]
  containers: [{name: app, image: app, env: [{name: IPS, valueFrom: {fieldRef: {fieldPath: status.podIPs}}}]}]
node: {facts: {nodeIPs: [192.0.2.1, "2001:db8::1"], sandboxIPs: ["fd00::5", 10.0.0.5]}}
run: explain
answer:
  containers.app.envs.key=IPS.value: 10.0.0.5,fd00::5
  etcHosts: "# Kubernetes-managed hosts file.\n127.0.0.1\tlocalhost\n::1\tlocalhost ip6-localhost ip6-loopback\n\
    fe00::0\tip6-localnet\nfe00::0\tip6-mcastprefix\nfe00::1\tip6-allnodes\nfe00::2\tip6-allrouters\n\
    fd00::5\tweb.shop.default.svc.cluster.local\tweb\n10.0.0.5\tweb.shop.default.svc.cluster.local\tweb\n\
    \n# Entries added by HostAliases.\n192.0.2.9\tdb\tdb.example\n"
---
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
---
case: a pull secret that does not exist
spec: "imagePullSecrets: [{name: login}]"
rows:
  - verdict: runs
  - run: check --complete
    verdict: degraded
    findings: [{is: warning pull-secret-missing, field: spec.imagePullSecrets, says: (login), fix: Create the Secret}]
