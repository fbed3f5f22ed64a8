- id: podfate
  name: podfate
  description: Fails if the kubelet will not run a changed workload. Needs podfate on the PATH.
  entry: podfate check
  language: system
  types: [yaml]
  exclude: (^|/)\.[^/]*$|^\.github/
  # One run sees all the files, so that a workload finds the ConfigMaps beside it.
  require_serial: true
