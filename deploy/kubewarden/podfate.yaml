# podfate as a Kubewarden policy. docs/kubewarden.md says how to make the module and the settings.
apiVersion: policies.kubewarden.io/v1
kind: ClusterAdmissionPolicy
metadata:
  name: podfate
spec:
  # Where you pushed the file of `podfate policy export --format kubewarden`.
  module: registry://registry.example.com/policies/podfate:0.1.0
  mutating: false
  # Admit pods while the policy server is away.
  failurePolicy: Ignore
  namespaceSelector:
    matchExpressions:
      - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
  rules:
    - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods, replicationcontrollers]}
    - {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [daemonsets, deployments, replicasets, statefulsets]}
    - {apiGroups: [batch], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [cronjobs, jobs]}
  settings:
    mode: deny
    # Replace these with the objects that `podfate snapshot` prints.
    cluster:
      - apiVersion: podfate.dev/v1alpha1
        kind: NodePool
        metadata:
          name: workers
        spec:
          count: 3
          node:
            metadata:
              labels: {kubernetes.io/os: linux}
            status:
              allocatable: {cpu: "4", memory: 16Gi, pods: "110"}
              nodeInfo: {kubeletVersion: v1.34.3, operatingSystem: linux}
          kubelet:
            allowedUnsafeSysctls: []
            clusterDNS: [10.96.0.10]
