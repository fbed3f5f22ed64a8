case: a container that mounts its own hosts file
spec: |
  hostAliases: [{ip: 192.0.2.9, hostnames: [db]}]  # <-
  volumes: [{name: hosts, hostPath: {path: /etc/hosts}}]
  containers: [{name: app, image: app, volumeMounts: [{name: hosts, mountPath: /etc/hosts}]}]
verdict: degraded
findings: [{is: warning host-aliases-ignored, field: spec.hostAliases, says: container app, fix: hosts file that the container does see}]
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
case: a HostProcess pod keeps the node's hosts file
spec: |
  hostNetwork: true
  securityContext: {windowsOptions: {hostProcess: true}}
  hostAliases: [{ip: 192.0.2.9, hostnames: [db]}]
run: explain
answer: {node: stock-windows, etcHosts: null}
findings: [{is: warning host-aliases-ignored, says: HostProcess}]
