case: a webhook will add a sidecar
manifest: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web, <metadata>}  # <-
  spec: {containers: [{name: app, image: app}]}
verdict: runs
rows:
  - each: {metadata: "annotations: {linkerd.io/inject: enabled}"}
    findings: [{is: note injection-not-judged, field: 'metadata.annotations["linkerd.io/inject"]', says: Linkerd, fix: --live}]
  - each: {metadata: "namespace: mesh"}
    objects: &mesh [{apiVersion: v1, kind: Namespace, metadata: {name: mesh, labels: {istio-injection: enabled}}}]
    findings: [{is: note injection-not-judged, says: Istio}]
  - each: {metadata: "namespace: mesh, labels: {sidecar.istio.io/inject: 'false'}"}
    objects: *mesh
    answer: {workloads.0.pools.0.findings.0: null}
