- id: podfate
  name: podfate
  description: Fails if a workload that the changed files deploy will not start. Needs podfate on the PATH.
  entry: podfate check --allow-empty
  language: system
  types: [yaml]
  exclude: (^|/)\.[^/]*$|^\.github/
  # One run sees all the files, so that a workload finds the ConfigMaps beside it.
  require_serial: true
