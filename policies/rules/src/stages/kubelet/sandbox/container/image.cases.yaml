case: images
outcome: container-error
rows:
  - spec: "containers: [{name: app, image: 'Shop/App:1'}]"
    findings: [{is: error image-unusable, field: "spec.containers[0].image", reason: InvalidImageName, fix: lower case}]
  - spec: "containers: [{name: app, image: app, imagePullPolicy: Never}]"
    run: check --complete
    findings: [{is: error image-unusable, field: "spec.containers[0].image", reason: ErrImageNeverPull, fix: imagePullPolicy}]
---
case: a pull secret that does not exist
spec: "imagePullSecrets: [{name: login}]"
rows:
  - verdict: runs
  - run: check --complete
    verdict: degraded
    findings: [{is: warning pull-secret-missing, field: spec.imagePullSecrets, says: (login), fix: Create the Secret}]
---
case: an image volume's image is pulled like a container's
spec: |
  volumes: [{name: model, image: {reference: "<image>"}}]  # <-
  containers: [{name: app, image: app, volumeMounts: <mounts>}]
node: {version: v1.36.3}
objects: [{apiVersion: podfate.dev/v1alpha1, kind: ImageFacts, metadata: {name: "model:2"}, spec: {missing: true}}]
each: {mounts: "[{name: model, mountPath: /model}]"}
rows:
  - {each: {image: "model:2"}, findings: [{is: error image-not-found, field: "spec.volumes[0].image.reference", reason: ErrImagePull}]}
  - {each: {image: "Model:2"}, findings: [{is: error image-unusable, reason: InvalidImageName}]}
  - {each: {image: "model:1"}, verdict: runs}
  - {each: {image: "model:2", mounts: "[]"}, verdict: runs}
