case: a claim template's DeviceClass
spec: "resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]"
manifests: [{apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: gpu}, spec: {spec: {devices: {requests: [<request>]}}}}]
objects:
  - {apiVersion: podfate.dev/v1alpha1, kind: Inventory, spec: {complete: [{kind: DeviceClass}]}}
  - {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu}}
rows:
  - each: {request: [{name: r, exactly: {deviceClassName: tpu}}, {name: r, deviceClassName: tpu}, {name: r, firstAvailable: [{deviceClassName: tpu}]}]}
    findings: [{is: error device-class-missing, field: "spec.resourceClaims[0]", says: "request r: device class tpu does not exist", fix: driver}]
  - {each: {request: {name: r, exactly: {deviceClassName: gpu}}}, verdict: runs}
---
case: an extended resource that a DeviceClass serves
spec: "containers: [{name: app, image: app, resources: {limits: {<resource>: 1}}}]"
node: {version: <version>}
objects: [{apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu}, spec: {extendedResourceName: example.com/gpu}}]
rows:
  - {each: {resource: [example.com/gpu, deviceclass.resource.kubernetes.io/gpu], version: 1.36.3}, verdict: runs}
  - {each: {resource: example.com/tpu, version: 1.36.3}, verdict: unschedulable, findings: [{is: warning unschedulable}]}
  - {each: {resource: example.com/gpu, version: 1.35.6}, verdict: unschedulable, findings: [{is: warning unschedulable}]}
---
case: a claim or a template that was not given
spec: "resourceClaims: [{name: gpu, <key>: gpu}]"
each: {key: [resourceClaimName, resourceClaimTemplateName]}
rows:
  - verdict: runs
  - run: check --complete
    findings: [{is: error resource-claim-missing, field: "spec.resourceClaims[0]", says: '"gpu" not found', fix: correct its name}]
