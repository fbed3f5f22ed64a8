case: an image's platforms
spec: "containers: [{name: app, image: 'app:1'}]"
objects: [{apiVersion: podfate.dev/v1alpha1, kind: ImageFacts, metadata: {name: "app:1"}, spec: {indexed: <indexed>, platforms: [{os: linux, architecture: <built>, cmd: [/app]}]}}]
node: {status: {nodeInfo: {architecture: arm64}}}
rows:
  - each: {indexed: true, built: amd64}
    findings:
      - {is: error image-platform-mismatch, field: "spec.containers[0].image", reason: ErrImagePull, fix: kubernetes.io/arch}
  - each: {indexed: false, built: amd64}
    findings: [{is: error image-platform-mismatch, says: exec format error}]
  - {each: {indexed: [true, false], built: [arm64, arm]}, verdict: runs}
  - {each: {indexed: true, built: s390x}, node: null, verdict: runs}
---
case: a Windows image's build
objects: [{apiVersion: podfate.dev/v1alpha1, kind: ImageFacts, metadata: {name: "app:1"}, spec: {platforms: [{os: windows, architecture: amd64, osVersion: <built>, cmd: [app.exe]}]}}]
node: {os: windows, kernel: <host>}
rows:
  - each: {built: 10.0.17763.1, host: 10.0.20348.2700}
    findings: [{is: error image-platform-mismatch, says: does not match the host, fix: windows-build}]
  - {each: {built: 10.0.26100.1, host: 10.0.20348.2700}, findings: [{is: error image-platform-mismatch}]}
  - {each: {built: 10.0.20348.1, host: [10.0.20348.2700, 10.0.26100.1]}, verdict: runs}
---
case: facts of another tag only
spec: "containers: [{name: app, image: 'app:1'}]"
objects: [{apiVersion: podfate.dev/v1alpha1, kind: ImageFacts, metadata: {name: "app:0"}, spec: {platforms: [{os: linux, architecture: amd64}]}}]
verdict: runs
findings: [{is: note image-not-read, field: "spec.containers[0].image", fix: --resolve-images}]
---
case: a tag that the registry lacks
spec: "containers: [{name: app, image: 'app:1', imagePullPolicy: <policy>}]"
objects: [{apiVersion: podfate.dev/v1alpha1, kind: ImageFacts, metadata: {name: "app:1"}, spec: {missing: true}}]
rows:
  - each: {policy: [IfNotPresent, Always]}
    findings: [{is: error image-not-found, field: "spec.containers[0].image", fix: Correct the tag}]
  - {each: {policy: IfNotPresent}, node: {facts: {images: {"app:1": {}}}}, verdict: runs}
---
case: an index is matched as a runtime matches it
spec: "nodeSelector: {}"
node: {labels: {kubernetes.io/arch: <node>}}
objects: [{apiVersion: podfate.dev/v1alpha1, kind: ImageFacts, metadata: {name: "app:1"}, spec: {indexed: true, platforms: [<platform>]}}]
rows:
  - {each: {node: amd64, platform: [{os: Linux, architecture: x86_64, cmd: [/a]}, {os: linux, architecture: amd64, variant: v1, cmd: [/a]}]}, verdict: runs}
  - {each: {node: arm64, platform: [{os: linux, architecture: aarch64, cmd: [/a]}, {os: linux, architecture: arm64, unread: true}]}, verdict: runs}
  - {each: {node: amd64, platform: [{os: linux, architecture: amd64, variant: v3, cmd: [/a]}, {os: linux, architecture: arm64, unread: true}]}, findings: [{is: error image-platform-mismatch}]}
