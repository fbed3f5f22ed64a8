case: resource managers
spec: |
  containers:
    - name: app
      image: app
      resources: {limits: {cpu: "<cpu>", memory: 1Gi, example.com/gpu: "<gpus>"}}  # <-
each: {cpu: "2", gpus: "1"}
node: {status: {capacity: {example.com/gpu: "2"}}}
rows:
  - node: {kubelet: {cpuManagerPolicy: static}}
    verdict: unknown
    findings:
      - {is: unknown resource-manager, field: "spec.containers[0].resources", fact: resource-manager-state, says: exclusive CPUs, fix: waive}
  - {each: {cpu: 1500m}, node: {kubelet: {cpuManagerPolicy: static}}, verdict: runs}
  - {node: {kubelet: {memoryManagerPolicy: Static}}, findings: [{is: unknown resource-manager, says: NUMA}]}
  - {node: {kubelet: {topologyManagerPolicy: single-numa-node}}, findings: [{is: unknown resource-manager, says: align devices}]}
  - {node: {kubelet: {topologyManagerPolicy: best-effort}}, verdict: runs}
