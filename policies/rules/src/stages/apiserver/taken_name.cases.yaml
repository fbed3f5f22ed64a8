case: another pod has the name of a member
manifest: |
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db}  # <-
  spec:
    replicas: 2
    selector: {matchLabels: {app: db}}
    template: {metadata: {labels: {app: db}}, spec: {containers: [{name: app, image: app}]}}
objects: [{apiVersion: v1, kind: Pod, metadata: {name: <name>, labels: {app: <app>}}, spec: {containers: [{name: app, image: app}]}}]
each: {name: db-1, app: old}
rows:
  - {stage: controller, findings: [{is: error member-name-taken, field: metadata.name, says: 'pods "db-1" already exists', fix: Delete or rename}]}
  - {each: {name: [db-2, db-01, db-x]}, verdict: runs}
  # The set adopts it.
  - {each: {app: db}, verdict: runs}
