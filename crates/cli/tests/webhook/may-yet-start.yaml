# Whoever lifts the gate may first choose other nodes.
apiVersion: v1
kind: Pod
metadata: {name: gated}
spec: {schedulingGates: [{name: example.com/quota}], os: {name: windows}, containers: [{name: app, image: app}]}
---
# OpenShift fills in the image.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: triggered
  annotations: {image.openshift.io/triggers: '[{"from": {"kind": "ImageStreamTag", "name": "app:1"}}]'}
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {containers: [{name: app, image: " "}]}
---
# With its own selector, the name goes into no label.
apiVersion: batch/v1
kind: Job
metadata:
  name: jjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjjj
spec:
  manualSelector: true
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {restartPolicy: Never, containers: [{name: app, image: app}]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: paused
spec:
  paused: true
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {containers: [{name: app, image: PLACEHOLDER}]}
---
# 53 characters leave room for a short revision hash.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: sssssssssssssssssssssssssssssssssssssssssssssssssssss
spec:
  serviceName: peers
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {containers: [{name: app, image: app}]}
---
# Its RuntimeClass is applied with it, and selects Windows nodes.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: iis
spec:
  selector: {matchLabels: {app: a}}
  template:
    metadata: {labels: {app: a}}
    spec: {runtimeClassName: windows, os: {name: windows}, containers: [{name: app, image: app}]}
