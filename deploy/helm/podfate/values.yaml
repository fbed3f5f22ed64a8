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
  port: 8443
  # Serves /metrics and the probes without TLS.
  metricsPort: 8080
  # For control planes that cannot reach pod addresses.
  hostNetwork: false
  priorityClassName: ""
  resources:
    requests: {cpu: 50m, memory: 128Mi}
    limits: {memory: 512Mi}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  podAnnotations: {}
  podLabels: {}
  extraArgs: []
