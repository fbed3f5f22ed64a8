apiVersion: podfate.dev/v1alpha1
kind: NodeFacts
metadata:
  name: n1
spec:
  appArmor: false
  arch: amd64
  cgroupDriver: systemd
  cgroupVersion: 2
  featureGates:
    UserNamespacesSupport: true
  images:
    root:1:
      id: a
      uid: 0
    web:1:
      id: b
      username: web
  kernelVersion: "6.8.0"
  kubelet:
    allowedUnsafeSysctls:
    - kernel.msgmax
    clusterDNS:
    - "192.0.2.10"
    maxPods: 50
  maxUserNamespaces: 15000
  nodeIPs:
  - "192.0.2.10"
  os: linux
  resolvConf: "nameserver 192.0.2.53\n"
  rootDir: /var/lib/kubelet
  runtime:
    criVersion: v1
    features:
      supplementalGroupsPolicy: true
    handlers:
    - features:
        recursiveReadOnlyMounts: false
        userNamespaces: true
      name: runc
    name: containerd
    streamingHost: "127.0.0.1"
    version: v2.1.0
  seLinux: false
  subIDs:
    count: 7208960
    first: 65536
