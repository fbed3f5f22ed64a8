case: a capability that containerd does not know
spec: "containers: [{name: app, image: app, securityContext: {capabilities: {drop: [<name>]}}}]"
rows:
  - each: {name: [CAP_NET_RAW, NET_RAWW]}
    findings:
      - {is: warning capability-ignored, field: "spec.containers[0].securityContext.capabilities.drop[0]", fix: Write NET_RAW}
  - {each: {name: [NET_RAW, net_raw, all]}, verdict: runs}
  - {each: {name: CAP_NET_RAW}, node: {status: {nodeInfo: {containerRuntimeVersion: "cri-o://1.34.0"}}}, verdict: runs}
