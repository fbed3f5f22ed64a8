case: a node's runtime
rows:
  - node: {facts: {runtime: {criVersion: v1, streamingHost: 127.0.0.1}}}
  - node: {facts: {runtime: {criVersion: v1alpha2}}}
    findings: [{is: error cri-version-unsupported, field: "", pools: [n1], fix: containerd 1.6}]
  - node: {facts: {runtime: {streamingHost: 0.0.0.0}}}
    findings: [{is: warning streaming-server-exposed, field: "", says: every address, fix: stream_server_address}]
