---
apiVersion: podfate.dev/v1alpha1
kind: ImageFacts
metadata:
  name: registry.example/worker:2.0
spec:
  digest: sha256:8b44e4b93cb33e0f5ffcc42c6ad5c1627080f31c0591d078af1d17d37be89ef5
  platforms:
  - architecture: amd64
    cmd:
    - /worker
    files:
      /bin:
        type: absent
      /etc:
        type: absent
      /usr:
        type: absent
      /var:
        type: absent
    os: linux
    path: /usr/bin:/bin
