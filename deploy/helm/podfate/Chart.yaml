apiVersion: v2
name: podfate
description: Tells at kubectl apply what the kubelet will do with a pod, and checks on the node that it got what it asked for
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
keywords: [admission, kubelet, policy]
