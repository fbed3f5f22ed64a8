case: a webhook in the way of its own pods
manifest: |
  apiVersion: v1
  kind: Pod
  metadata:
    name: guard
    labels: {app: <app>}  # <-
  spec: {containers: [{name: app, image: app}]}
each: {app: guard, policy: Fail, resource: pods, namespaces: [{}], conditions: [[]]}
manifests:
  - {apiVersion: v1, kind: Service, metadata: {name: guard}, spec: {selector: {app: guard}, ports: [{port: 443}]}}
  - apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    metadata: {name: guard}
    webhooks:
      - name: pods.example.com
        clientConfig: {service: {namespace: default, name: guard, path: /mutate}}
        failurePolicy: <policy>
        namespaceSelector: <namespaces>
        matchConditions: <conditions>
        rules: [{operations: ["*"], apiGroups: [""], apiVersions: [v1], resources: [<resource>]}]
rows:
  - findings: [{is: error webhook-blocks-own-pods, field: metadata.labels, says: no endpoints available for service "guard", fix: namespaceSelector}]
  - {each: {app: shop}, verdict: runs}
  - {each: {policy: Ignore}, verdict: runs}
  - {each: {resource: [pods/exec, deployments]}, verdict: runs}
  - {each: {conditions: [[{name: other, expression: "false"}]]}, verdict: runs}
  - each: {namespaces: [{matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [default]}]}, {matchExpressions: [{key: skip, operator: DoesNotExist}]}]}
    verdict: runs
