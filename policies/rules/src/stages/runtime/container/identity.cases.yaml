case: the image's user is not in its passwd
spec: "containers: [{name: app, image: 'app:1'}]"
objects:
  - apiVersion: podfate.dev/v1alpha1
    kind: ImageFacts
    metadata: {name: "app:1"}
    spec:
      platforms:
        - os: linux
          architecture: amd64
          user: <user>
          cmd: [/app]
          files: {/etc: {type: directory}, /etc/passwd: {type: file, accounts: ["web:1001:1001"]}}
rows:
  - each: {user: ghost}
    findings: [{is: error image-user-missing, field: "spec.containers[0].image", fix: Set runAsUser}]
  - {each: {user: [web, "web:ops", "1002"]}, verdict: runs}
