case: on GKE a critical class needs a quota
spec: "priorityClassName: <class>"
node: {labels: {<label>: workers}}
each: {class: system-node-critical, label: cloud.google.com/gke-nodepool, covered: system-cluster-critical}
run: check --complete
objects:
  - apiVersion: v1
    kind: ResourceQuota
    metadata: {name: critical}
    spec: {hard: {pods: 9}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [<covered>]}]}}
rows:
  - findings:
      - is: error quota-must-cover-pod
        field: spec.priorityClassName
        says: "insufficient quota to match these scopes: [{PriorityClass In [system-node-critical system-cluster-critical]}]"
        fix: Add a ResourceQuota
  - {each: {covered: system-node-critical}, verdict: runs}
  - {each: {label: pool}, verdict: runs}
  - {run: check --complete --namespace kube-system, verdict: runs}
  - {run: check, findings: [{is: unknown quota-must-cover-pod, fact: namespace-quotas}]}
---
case: the API server's own setting
spec: "priorityClassName: <class>"
run: check --complete
objects:
  - apiVersion: apiserver.config.k8s.io/v1
    kind: AdmissionConfiguration
    plugins:
      - name: ResourceQuota
        configuration:
          apiVersion: apiserver.config.k8s.io/v1
          kind: ResourceQuotaConfiguration
          limitedResources: [{resource: pods, matchScopes: [{scopeName: PriorityClass, operator: In, values: [system-node-critical]}]}]
rows:
  - {each: {class: system-node-critical}, findings: [{is: error quota-must-cover-pod}]}
  - {each: {class: system-cluster-critical}, verdict: runs}
