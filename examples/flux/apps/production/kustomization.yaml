resources: [../base]
patches:
  - path: web.yaml
