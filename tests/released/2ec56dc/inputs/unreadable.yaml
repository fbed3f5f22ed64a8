apiVersion: v1
kind: Pod
metadata: {name: unreadable}
spec: {containers: 1}
