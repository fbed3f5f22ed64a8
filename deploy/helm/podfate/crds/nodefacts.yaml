apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: nodefacts.podfate.dev
spec:
  group: podfate.dev
  scope: Cluster
  names:
    kind: NodeFacts
    listKind: NodeFactsList
    plural: nodefacts
  versions:
    - name: v1alpha1
      served: true
      storage: true
      additionalPrinterColumns:
        - {name: Runtime, type: string, jsonPath: .spec.runtime.name}
        - {name: Version, type: string, jsonPath: .spec.runtime.version}
        - {name: Cgroup, type: integer, jsonPath: .spec.cgroupVersion}
        - {name: AppArmor, type: boolean, jsonPath: .spec.appArmor}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          description: What a Node does not say about its node. It has the Node's name.
          type: object
          required: [spec]
          properties:
            spec:
              description: A field that is absent is not known.
              type: object
              # Helm never upgrades a CRD, and a newer agent may know more facts.
              x-kubernetes-preserve-unknown-fields: true
              properties:
                os: {type: string, description: The operating system.}
                arch: {type: string, description: "The architecture, such as amd64."}
                kernelVersion: {type: string, description: The kernel's release.}
                cgroupVersion: {type: integer, enum: [1, 2], description: A hybrid hierarchy counts as 1.}
                cgroupDriver: {type: string, description: "The runtime's cgroup driver, which overrides the kubelet's."}
                appArmor: {type: boolean, description: Whether AppArmor is enabled.}
                seLinux: {type: boolean, description: Whether SELinux is enabled.}
                maxUserNamespaces: {type: integer, description: The sysctl user.max_user_namespaces.}
                nodeIPs: {type: array, items: {type: string}, description: The kubelet's --node-ip.}
                rootDir: {type: string, description: The kubelet's --root-dir.}
                resolvConf: {type: string, description: The text of the file that the kubelet's resolvConf names.}
                kubelet:
                  description: The KubeletConfiguration.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                kubeletFileKeys:
                  description: The settings that the kubelet's files and flags give.
                  type: array
                  items: {type: string}
                featureGates:
                  description: The kubelet's gates as they are in effect.
                  type: object
                  additionalProperties: {type: boolean}
                subIDs:
                  description: The subordinate IDs of the user kubelet, if they are one range for users and groups alike.
                  type: object
                  properties:
                    first: {type: integer}
                    count: {type: integer}
                subIDsError:
                  description: Why that user has no such range (no-getsubids, no-entry, mismatched or several-ranges).
                  type: string
                runtime:
                  description: The container runtime's name, version, criVersion, streamingHost, handlers and features.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                images:
                  description: Each pulled image by name, with its id and its uid or username.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
