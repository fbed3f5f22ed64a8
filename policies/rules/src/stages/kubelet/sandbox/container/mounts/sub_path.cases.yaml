case: a subPath below a file
spec: |
  volumes: [{name: login, secret: {secretName: login, items: [{key: word, path: <file>}]}}]
  containers: [{name: app, image: app, volumeMounts: [{name: login, mountPath: /word, subPath: login/word}]}]
rows:
  - {each: {file: login}, findings: [{is: error subpath-refused, says: failed to prepare subPath, fix: below a file}]}
  - {each: {file: login/word}, verdict: runs}
