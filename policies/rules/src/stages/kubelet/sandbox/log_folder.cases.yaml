case: the name of the log folder
manifest: |
  apiVersion: v1
  kind: Pod
  metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa<more>}  # <-
  spec: {containers: [{name: app, image: app}]}
rows:
  - {each: {more: b}, findings: [{is: error log-folder-name-too-long, field: metadata.name, fix: shorter by 1}]}
  - {each: {more: ""}, verdict: runs}
