# Cgroup v2 and the systemd driver, which no recording has. The node has 8Gi of memory.
case: the pod's cgroup
manifest: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web, uid: 12-34}
  spec: {containers: [{name: app, image: app, resources: <resources>}]}
run: explain
node: {kubelet: {cgroupDriver: systemd}}
each: {resources: "{}"}
rows:
  - answer: {sandbox.config.linux.cgroupParent: /kubepods.slice/kubepods-besteffort.slice/kubepods-besteffort-pod12_34.slice}
  - each: {resources: "{requests: {cpu: 1}}"}
    answer: {sandbox.config.linux.cgroupParent: /kubepods.slice/kubepods-burstable.slice/kubepods-burstable-pod12_34.slice}
  - each: {resources: "{limits: {cpu: 1, memory: 1Gi}}"}
    answer: {sandbox.config.linux.cgroupParent: /kubepods.slice/kubepods-pod12_34.slice}
  - each: {resources: "{limits: {cpu: 1, memory: 1Gi}}"}
    node: {kubelet: {cgroupRoot: /edge}}
    answer: {sandbox.config.linux.cgroupParent: /edge.slice/edge-kubepods.slice/edge-kubepods-pod12_34.slice}
  - {node: {facts: {cgroupDriver: cgroupfs}}, answer: {sandbox.config.linux.cgroupParent: /kubepods/besteffort/pod12-34}}
  - {node: {kubelet: {cgroupDriver: cgroupfs, cgroupRoot: /edge}}, answer: {sandbox.config.linux.cgroupParent: /edge/kubepods/besteffort/pod12-34}}
  - {node: {kubelet: {cgroupsPerQOS: false}}, answer: {sandbox.config.linux.cgroupParent: null}}
  - {node: null, answer: {sandbox.config.linux.cgroupParent: /kubepods.slice/kubepods-besteffort.slice/kubepods-besteffort-pod12_34.slice}}
