case: two nodes with two devices each
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: train}
  spec:
    replicas: <replicas>
    selector: {matchLabels: {app: train}}
    template:
      metadata: {labels: {app: train}}
      spec:
        resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]  # <-
        containers: [{name: app, image: app}]
nodes: {a: {}, b: {}}
manifests: [{apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: gpu}, spec: {spec: {devices: {requests: <requests>}}}}]
objects:
  - {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu}, spec: {selectors: [{cel: {expression: "device.driver == 'gpu.io'"}}]}}
  - {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: nic}, spec: {selectors: [{cel: {expression: "device.driver == 'nic.io'"}}]}}
  - apiVersion: resource.k8s.io/v1
    kind: ResourceSlice
    metadata: {name: a}
    spec: {driver: gpu.io, nodeName: a, devices: [{attributes: {model: {string: small}}}, {attributes: {model: {string: small}}}]}
  - apiVersion: resource.k8s.io/v1beta1
    kind: ResourceSlice
    metadata: {name: b}
    spec: {driver: gpu.io, nodeName: b, devices: [{basic: {attributes: {model: {string: small}}}}, {basic: {attributes: {model: {string: large}}}}]}
each: {replicas: 1}
rows:
  - each:
      requests:
        - [{name: r, exactly: {deviceClassName: gpu, count: 2}}]
        - [{name: r, exactly: {deviceClassName: gpu, selectors: [{cel: {expression: "device.attributes['gpu.io'].model == 'large'"}}]}}]
        - [{name: r, firstAvailable: [{deviceClassName: gpu, count: 3}, {deviceClassName: gpu}]}]
        - [{name: r, exactly: {deviceClassName: gpu, count: 2}}, {name: s, exactly: {deviceClassName: gpu, adminAccess: true}}]
        # Nothing is known of this driver's devices.
        - [{name: r, exactly: {deviceClassName: nic, count: 9}}]
    verdict: runs
  - each: {requests: [[{name: r, exactly: {deviceClassName: gpu, count: 3}}]]}
    verdict: unschedulable
    findings: [{is: warning unschedulable, field: "spec.template.spec.resourceClaims[0]", says: "needs 3 devices of class gpu, and no node has more than 2"}]
  - each: {requests: [[{name: r, exactly: {deviceClassName: gpu, selectors: [{cel: {expression: "device.attributes['gpu.io'].model == 'huge'"}}]}}]]}
    findings: [{is: warning unschedulable, says: no device of class gpu matches}]
  - each: {requests: [[{name: r, exactly: {deviceClassName: gpu, selectors: [{cel: {expression: "device.attributes['gpu.com'].model == 'small'"}}]}}]]}
    findings: [{is: warning unschedulable, says: "no such key: model"}]
  - each: {requests: [[{name: r, exactly: {deviceClassName: gpu, count: 2}}, {name: s, exactly: {deviceClassName: gpu}}]]}
    findings: [{is: warning unschedulable, says: the pod's other requests}]
  - run: check --complete
    each: {replicas: 3, requests: [[{name: r, exactly: {deviceClassName: gpu, count: 2}}]]}
    findings: [{is: warning unschedulable, says: devices for 2 of 3 replicas}]
  # The pool may grow.
  - {each: {replicas: 3, requests: [[{name: r, exactly: {deviceClassName: gpu, count: 2}}]]}, verdict: runs}
