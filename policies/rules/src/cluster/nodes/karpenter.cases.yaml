case: a pool that Karpenter has yet to fill
spec: "tolerations: [{operator: Exists}]\n<pod>\n"
objects:
  - apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata: {name: spot}
    spec:
      template:
        metadata: {labels: {workload: batch}}
        spec:
          nodeClassRef: {kind: EC2NodeClass, name: default}
          taints: [{key: batch, effect: NoSchedule}]
          requirements:
            - {key: kubernetes.io/arch, operator: In, values: [amd64, arm64]}
            - {key: karpenter.k8s.aws/instance-cpu, operator: Gt, values: ["8"]}
            - {key: team, operator: Exists}
  - {apiVersion: karpenter.k8s.aws/v1, kind: EC2NodeClass, metadata: {name: default}, spec: <class>}
each: {class: {kubelet: {maxPods: 58}}}
rows:
  - each:
      pod:
        - "nodeSelector: {workload: batch, kubernetes.io/arch: arm64, team: any, topology.kubernetes.io/zone: any}"
        - "nodeSelector: {karpenter.k8s.aws/instance-cpu: '16', karpenter.sh/nodepool: spot}"
    outcome: {spot: runs}
  - each:
      pod:
        - "nodeSelector: {kubernetes.io/arch: s390x}"
        - "nodeSelector: {karpenter.k8s.aws/instance-cpu: '4'}"
        - "nodeSelector: {disk: ssd}"
        - "nodeSelector: {eks.amazonaws.com/nodegroup: web}"
    verdict: unschedulable
    findings: [{is: warning unschedulable}]
  - each: {pod: &sysctl "securityContext: {sysctls: [{name: net.core.somaxconn, value: '1024'}]}"}
    findings: [{is: error sysctl-forbidden}]
  - {each: {pod: *sysctl, class: {kubelet: {allowedUnsafeSysctls: [net.*]}}}, verdict: runs}
  - {each: {pod: *sysctl, class: {userData: "[settings.kubernetes]"}}, findings: [{is: unknown sysctl-forbidden}]}
  - {each: {pod: &windows "nodeSelector: {kubernetes.io/os: windows}", class: [{amiSelectorTerms: [{alias: windows2022@latest}]}, {amiFamily: Windows2022}]}, outcome: {spot: runs}}
  - {each: {pod: *windows, class: {amiSelectorTerms: [{alias: al2023@latest}]}}, verdict: unschedulable, findings: [{is: warning unschedulable}]}
  - {each: {pod: "nodeSelector: {karpenter.k8s.aws/ec2nodeclass: default}"}, outcome: {spot: runs}}
  - {each: {pod: "", class: [{kubelet: {maxPods: "min(110, vcpus * 10)"}}, {kubelet: {kubeReserved: {cpu: "max(60, vcpus * 30)"}}}]}, verdict: runs}
---
case: Karpenter chooses only the labels that it knows, and one value of each
spec: "<pod>"
objects:
  - apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata: {name: default}
    spec:
      template:
        spec:
          nodeClassRef: {kind: <class>, name: default}
          requirements: [{key: topology.kubernetes.io/zone, operator: In, values: [a, b]}]
each: {class: EC2NodeClass}
rows:
  - each:
      pod:
        - "nodeSelector: {karpenter.sh/capacity-type: spot, beta.kubernetes.io/arch: arm64, topology.ebs.csi.aws.com/zone: a}"
        - "nodeSelector: {karpenter.k8s.aws/instance-gpu-name: t4, node.kubernetes.io/instance-type: g4dn.xlarge, karpenter.sh/registered: 'true'}"
        - "nodeSelector: {topology.kubernetes.io/zone: b}\naffinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: NotIn, values: [a]}, {key: kubernetes.io/hostname, operator: NotIn, values: [old]}]}]}}}\n"
    verdict: runs
  - each:
      pod:
        - "nodeSelector: {node.kubernetes.io/lifecycle: spot}"
        - "nodeSelector: {kubernetes.io/role: worker}"
        - "nodeSelector: {karpenter.sh/provisioner-name: default}"
        - "nodeSelector: {karpenter.sh/capacity-type: ON_DEMAND}"
        - "nodeSelector: {kubernetes.io/arch: x86_64}"
        - "nodeSelector: {kubernetes.io/hostname: gone}"
        - "nodeSelector: {kubernetes.azure.com/mode: user}"
        - "nodeSelector: {eks.amazonaws.com/nodeclass: default}"
        - "nodeSelector: {topology.ebs.csi.aws.com/zone: c}"
        - "nodeSelector: {topology.kubernetes.io/zone: a}\naffinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: topology.kubernetes.io/zone, operator: In, values: [b]}]}]}}}\n"
    verdict: unschedulable
    findings: [{is: warning unschedulable}]
  - {each: {class: AKSNodeClass, pod: "nodeSelector: {kubernetes.azure.com/mode: user, karpenter.azure.com/sku-family: D}"}, verdict: runs}
  - {each: {class: NodeClass, pod: "nodeSelector: {eks.amazonaws.com/nodeclass: default, eks.amazonaws.com/compute-type: auto}"}, verdict: runs}
  - {each: {pod: "nodeSelector: {karpenter.k8s.aws/instance-colour: red}"}, findings: &doubt [{is: unknown unschedulable, fact: karpenter-provider}]}
  - {each: {class: GCENodeClass, pod: "nodeSelector: {karpenter.k8s.gcp/instance-family: n2}"}, findings: *doubt}
  - {each: {pod: "containers: [{name: app, image: app, resources: {limits: {example.com/fuse: 1}}}]"}, findings: *doubt}
---
case: a new node must be in the pod's zone and in its volume's
spec: |
  nodeSelector: {topology.kubernetes.io/zone: <zone>}
  volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
objects:
  - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: default}, spec: {template: {spec: {nodeClassRef: {kind: EC2NodeClass}}}}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {volumeName: data}, status: {phase: Bound}}
  - apiVersion: v1
    kind: PersistentVolume
    metadata: {name: data}
    spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.ebs.csi.aws.com/zone, operator: In, values: [a]}]}]}}}
rows:
  - {each: {zone: a}, verdict: runs}
  - {each: {zone: b}, verdict: unschedulable, findings: [{is: warning unschedulable, says: claim data}]}
---
case: a pool's limits and requirements bound its nodes
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: <replicas>
    selector: {matchLabels: {app: web}}
    template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app, resources: {limits: {<wants>}}}]}}
objects:
  - apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata: {name: default}
    spec: {limits: {cpu: <limit>}, template: {spec: {nodeClassRef: {kind: EC2NodeClass}, requirements: [<bound>]}}}
each: {replicas: 1, limit: 100, wants: "cpu: 25", bound: {key: karpenter.k8s.aws/instance-category, operator: In, values: [c, m]}}
rows:
  - {each: {replicas: 4}, verdict: runs}
  - {each: {replicas: 5}, findings: [{is: warning unschedulable, says: "room for 4 of 5 replicas: Karpenter limits the cpu of default"}]}
  - {each: {wants: ["cpu: 500", "nvidia.com/gpu: 1"]}, verdict: unschedulable, findings: &nowhere [{is: warning unschedulable}]}
  - {each: {wants: "", limit: 0}, verdict: unschedulable, findings: *nowhere}
  - {each: {bound: {key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: ["17"]}}, verdict: unschedulable, findings: *nowhere}
  - {each: {bound: {key: karpenter.k8s.aws/instance-cpu, operator: In, values: ["16", "32"]}}, verdict: runs}
  - {each: {wants: "nvidia.com/gpu: 1", bound: {key: node.kubernetes.io/instance-type, operator: In, values: [m5.large, g5.xlarge]}}, verdict: runs}
---
case: an image must suit every architecture that a pool allows
spec: "nodeSelector: {<selector>}"
objects:
  - {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: default}, spec: {template: {spec: {nodeClassRef: {kind: EC2NodeClass}}}}}
  - {apiVersion: podfate.dev/v1alpha1, kind: ImageFacts, metadata: {name: 'app:1'}, spec: {indexed: true, platforms: [{os: linux, architecture: amd64, cmd: [/app]}]}}
rows:
  - {each: {selector: ""}, verdict: fails-somewhere, findings: [{is: error image-platform-mismatch, pools: [default-arm64]}]}
  - {each: {selector: "kubernetes.io/arch: amd64"}, verdict: runs}
