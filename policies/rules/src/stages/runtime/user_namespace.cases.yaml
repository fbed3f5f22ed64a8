case: a high user ID needs a kubelet that honours idsPerPod
spec: "hostUsers: false\nsecurityContext: {runAsUser: 100000}\n"
node:
  kubelet: {userNamespaces: {idsPerPod: 131072}}
  facts: {runtime: {handlers: [{name: "", features: {userNamespaces: true}}]}}
rows:
  - {node: {version: v1.34.3}, findings: [{is: error id-outside-user-namespace, fix: "idsPerPod, which kubelets honour from 1.35"}]}
  - {node: {version: v1.35.0}, verdict: runs}
