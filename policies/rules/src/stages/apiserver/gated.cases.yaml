case: a field behind a gate follows the API server's gate, not the kubelet's
spec: "hostnameOverride: other.example"
node: {kubelet: {featureGates: {HostnameOverride: <kubelet>}}}
api: {version: v1.34.3, featureGates: {HostnameOverride: <api>}}
run: explain
rows:
  - {each: {api: true, kubelet: true}, answer: {sandbox.config.hostname: other.example}}
  - each: {api: false, kubelet: [true, false]}
    answer: {sandbox.config.hostname: web}
    findings: [{is: warning field-dropped, field: spec.hostnameOverride, says: gate is off, fix: Turn on HostnameOverride}]
  - each: {api: true, kubelet: false}
    answer: {sandbox.config.hostname: web}
    findings: [{is: warning field-ignored, field: spec.hostnameOverride, fix: kubelet has HostnameOverride on}]
---
case: a field arrives with its gate
run: explain --kubelet-version <version>
rows:
  - {spec: "hostnameOverride: other", each: {version: [v1.35.0, v1.37.0]}, answer: {sandbox.config.hostname: other}}
  - spec: &image |
      volumes: [{name: model, image: {reference: "model:1"}}]
      containers: [{name: app, image: app, volumeMounts: [{name: model, mountPath: /model, subPath: v1}]}]
    each: {version: v1.35.0}
    answer: {containers.app.mounts.0: {image: {image: "model:1"}, imageSubPath: v1, hostPath: null}}
  - {spec: *image, each: {version: v1.34.3}, answer: {containers.app.mounts.containerPath=/model: null}, findings: [{is: warning field-dropped}]}
  - spec: &file |
      volumes: [{name: env}]
      initContainers: [{name: write, image: app, volumeMounts: [{name: env, mountPath: /env}]}]
      containers: [{name: app, image: app, env: [{name: A, valueFrom: {fileKeyRef: {volumeName: env, path: a.env, key: A}}}]}]
    each: {version: v1.35.0}
    outcome: runs
  - {spec: *file, each: {version: v1.34.3}, outcome: invalid, findings: [{is: warning field-dropped}, {is: error invalid-environment}]}
  - {spec: &alias "hostAliases: [{ip: 010.0.0.1, hostnames: [db]}]", each: {version: v1.35.6}, outcome: runs}
  - {spec: *alias, each: {version: v1.36.0}, outcome: invalid, findings: [{is: error invalid-network}]}
---
case: projections and the fields of 1.37
spec: "<spec>"
each:
  spec:
    - "volumes: [{name: v, projected: {sources: [{clusterTrustBundle: {name: roots, path: roots.pem}}]}}]"
    - "volumes: [{name: v, projected: {sources: [{podCertificate: {signerName: a.io/b, keyType: ED25519, keyPath: k}}]}}]"
rows:
  - {node: {}, findings: [{is: warning field-dropped, says: gate is off}]}
  - {node: {version: v1.37.0}, verdict: runs}
  - node: {version: v1.37.0}
    each:
      spec:
        - "schedulingGroup: {podGroupName: g}"
        - "volumes: [{name: v, emptyDir: {mode: 448}}]"
        - "volumes: [{name: v, secret: {secretName: s, defaultUser: 1000}}]"
        - "containers: [{name: app, image: app, livenessProbe: {grpc: {port: 9000, mode: TLS}}}]"
        - "containers: [{name: app, image: app, readinessProbe: {httpGet: {port: 80, protocol: HTTP2}}}]"
    findings: [{is: warning field-dropped, says: gate is off}]
