case: required affinity to other pods
spec: "affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: <app>}}}]}}"
kind: Deployment
run: check --complete
manifests: [{apiVersion: v1, kind: Pod, metadata: {name: cache, labels: {app: cache}}, spec: {containers: [{name: app, image: app}]}}]
rows:
  - {each: {app: db}, verdict: unschedulable, stage: scheduler, findings: [{is: warning unschedulable, says: no workload makes one}]}
  - {each: {app: db}, run: check, verdict: runs}
  - {each: {app: [cache, web]}, verdict: runs}
