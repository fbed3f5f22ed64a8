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
  - {each: {pod: "nodeSelector: {eks.amazonaws.com/nodeclass: default}"}, outcome: {spot: runs}}
