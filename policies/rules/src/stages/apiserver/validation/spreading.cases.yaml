case: a key that the pod has as a label may stand in matchLabelKeys only once
manifest: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web, labels: {tier: front}}
  spec:
    containers: [{name: app, image: app}]
    affinity:
      podAntiAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: zone, labelSelector: {}, matchLabelKeys: [<key>, <key>]}
rows:
  - {each: {key: absent}, verdict: runs}
  - {each: {key: tier}, stage: api-server, findings: [{is: error invalid-placement, says: exists in both matchLabelKeys and labelSelector}]}
