case: a LimitRange's defaults and bounds
kind: Deployment
spec: "containers: [{name: app, image: app, resources: <resources>}]"
objects:
  - {apiVersion: v1, kind: LimitRange, metadata: {name: team}, spec: {limits: [{type: Container, default: {cpu: 100m}, max: {memory: 1Gi}}]}}
rows:
  - {each: {resources: "{limits: {memory: 1024Mi}}"}, verdict: runs}
  - each: {resources: "{limits: {memory: 1.5Gi}}"}
    stage: controller
    findings:
      - is: error limit-range-refused
        field: spec.template.spec.containers[0].resources.limits.memory
        says: maximum memory usage per Container is 1Gi, but limit is 1536Mi
        fix: LimitRange team
  - each: {resources: "{requests: {cpu: 150m}}"}
    stage: controller
    findings: [{is: error invalid-resources, says: cpu limit of 100m, fix: the default of LimitRange team}]
  # The maximum is also the default limit, and the limit the default request.
  - each: {resources: "{}"}
    run: explain
    answer: {containers.app.linux.resources.memoryLimitInBytes: "1073741824", containers.app.linux.resources.cpuQuota: "10000"}
---
case: a LimitRange holds new claims to its bounds
spec: "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]"
each:
  claim: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}}]
  range: [{apiVersion: v1, kind: LimitRange, metadata: {name: team}, spec: {limits: [{type: PersistentVolumeClaim, max: {storage: 10Gi}}]}}]
rows:
  - objects: [<range>]
    manifests: [<claim>]
    findings: [{is: error limit-range-refused, says: "per PersistentVolumeClaim is 10Gi, but request is 20Gi"}]
  - {objects: [<range>, <claim>], manifests: [<claim>], verdict: runs}
