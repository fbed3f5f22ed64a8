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
