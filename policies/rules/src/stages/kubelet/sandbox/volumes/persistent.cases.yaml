case: one claim under two names
spec: |
  volumes:
    - {name: a, persistentVolumeClaim: {claimName: data}}
    - {name: b, persistentVolumeClaim: {claimName: <claim>}}  # <-
  containers: [{name: app, image: app, volumeMounts: [{name: a, mountPath: /a}, {name: b, mountPath: /b}]}]
rows:
  - each: {claim: data}
    node: {}
    findings:
      - {is: error claim-under-two-names, field: "spec.volumes[1].persistentVolumeClaim.claimName", fix: mount a in its place}
  - {each: {claim: logs}, verdict: runs}
  - {each: {claim: data}, node: {version: v1.35.0}, verdict: runs}
