# The one image that the webhook and the agent run. Build it and push it to a registry of yours.
image:
  repository: localhost/podfate
  # Default: the chart's appVersion.
  tag: ""
  # Such as sha256:..., in place of the tag.
  digest: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# A policy component of your own in place of the built-in one, for the webhook and the agent.
policy:
  # A volume source that holds it, such as {image: {reference: ...}} or {persistentVolumeClaim: {claimName: ...}}.
  volume: {}
  # Its path in that volume.
  file: podfate.wasm
  # Any other component is refused.
  sha256: ""

# GKE admits pods of a system-* priority class outside kube-system only under a quota for that class.
criticalPodQuota: true

log:
  # json or text
  format: json
  # error, warn, info or debug
  level: info

webhook:
  enabled: true
  # warn or deny. A namespace's label podfate.dev/mode (warn, deny or off) overrides it.
  mode: warn
  # Never reviewed, like the release's own namespace.
  exemptNamespaces: [kube-system, kube-public, kube-node-lease]
  # How long the API server waits before it admits a request unreviewed.
  timeoutSeconds: 3
  # Warn when the API server drops hostUsers: false. Registers a mutating webhook that never patches.
  catchDroppedHostUsers: true
  # Put back a pod's status.reason and status.message when a writer clears them within one phase.
  preserveStatus: false
  # Allow reading the API server's /metrics, the one place that tells its feature gates.
  readFeatureGates: true

  tls:
    # self-signed: Helm makes a certificate and keeps it across upgrades.
    # cert-manager: cert-manager issues and renews it.
    # secret: you provide secretName and caBundle.
    source: self-signed
    validityDays: 3650
    # For cert-manager. Default: a CA that the chart sets up.
    issuerRef: {}
    secretName: ""
    # PEM
    caBundle: ""

  replicas: 2
  # GKE's private control planes reach only 443 and 10250. With hostNetwork the kubelet has 10250, so 8443 stands in.
  port: 10250
  # Serves /metrics and the probes without TLS.
  metricsPort: 8080
  # For control planes that cannot reach pod addresses.
  hostNetwork: false
  priorityClassName: ""
  # Enough to follow 5,000 nodes and 50,000 ServiceAccounts.
  resources:
    requests: {cpu: 50m, memory: 192Mi}
    limits: {memory: 512Mi}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  podAnnotations: {}
  podLabels: {}
  extraArgs: []

# One pod on each Linux node. It holds the container runtime's sockets, which is as good as root on the node.
agent:
  enabled: false
  # audit or enforce
  mode: audit
  # Pods in these are reported but never refused.
  exemptNamespaces: []
  # Write each node's NodeFacts, which the webhook and `podfate snapshot` read.
  publishFacts: true
  scanIntervalSeconds: 30
  factsIntervalSeconds: 60

  # Paths on the node. For CRI-O, criSocket is /var/run/crio/crio.sock.
  criSocket: /run/containerd/containerd.sock
  nriSocket: /var/run/nri/nri.sock
  # Folders of the node that the agent may read, besides /proc and /sys/module. A missing one is created.
  hostPaths: [/etc, /run/systemd/resolve]
  # Accept any serving certificate from the node's own kubelet, such as a self-signed one.
  kubeletInsecureTLS: false

  # Serves /metrics and the probes without TLS.
  metricsPort: 8080
  # With maxSurge and maxUnavailable: 0, no pod starts unchecked in an upgrade, but each node needs room for two agents.
  updateStrategy:
    rollingUpdate: {maxUnavailable: 10%}
  priorityClassName: system-node-critical
  resources:
    requests: {cpu: 10m, memory: 48Mi}
    limits: {memory: 256Mi}
  nodeSelector: {}
  tolerations: [{operator: Exists}]
  affinity: {}
  podAnnotations: {}
  podLabels: {}
  extraArgs: []
