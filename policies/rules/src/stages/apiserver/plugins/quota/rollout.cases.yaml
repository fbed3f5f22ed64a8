case: a quota has no room for the extra pod of this update
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 2  # <-
    strategy: <strategy>
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: app, image: "app:2"}]}
objects:
  - {apiVersion: v1, kind: ResourceQuota, metadata: {name: team}, spec: {hard: {pods: <pods>}}, status: <status>}
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 2, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "app:1"}]}}}}
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: db}, spec: {selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: db}]}}}}
each: {strategy: "{}", status: [{}, {used: {pods: 3}}]}
rows:
  - {each: {pods: 3}, stage: controller, findings: [{is: error quota-blocks-rollout, field: spec.replicas, says: "used: pods=3", fix: raise ResourceQuota team}]}
  - {each: {pods: 4}, verdict: runs}
  - {each: {pods: 3, strategy: "{rollingUpdate: {maxSurge: 0}}"}, verdict: runs}
