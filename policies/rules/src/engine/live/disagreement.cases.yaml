case: only pods that never started count against a prediction
manifest: |
  apiVersion: v1
  kind: Pod  # <-
  metadata: {name: web, uid: <uid>}
  spec: {containers: [{name: app, image: app, envFrom: [{secretRef: {name: db}}]}]}
call: check
request:
  options:
    observed: [{kind: StrimziPodSet, namespace: default, name: kafka, pods: [web], cause: <cause>, headline: <headline>}]
each: {uid: a, headline: no luck}
rows:
  - each: {cause: [kubelet, image-pull, scheduling]}
    verdict: unknown
    findings: [{is: unknown cluster-disagrees, field: "", says: "in the cluster it has 1 pod stuck: no luck", fix: podfate explain, fact: observed-cause}]
  - {each: {cause: [application, eviction]}, verdict: runs}
  - {each: {cause: kubelet, uid: "''"}, verdict: runs}
  - each: {cause: kubelet, headline: 'container app: secret "db" not found'}
    verdict: fails
    findings: [{is: error env-source-missing}, {is: unknown cluster-disagrees}]
  - {each: {cause: kubelet, headline: 'secret "of-the-last-revision" not found'}, findings: [{is: unknown cluster-disagrees}]}
---
case: a ReplicaSet that stands for its Deployment has that one's pods
manifest: |
  apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: web-1, uid: a, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: web, uid: b, controller: true}]}
  spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app}]}}}
call: check
request: {options: {observed: [{kind: Deployment, namespace: default, name: <name>, pods: [web-1-a], cause: storage, headline: no disk}]}}
rows:
  - {each: {name: web}, findings: [{is: unknown cluster-disagrees}]}
  - {each: {name: api}, verdict: runs}
