case: the largest request is the one to lower
spec: |
  nodeName: n1
  initContainers:
    - {name: proxy, image: proxy, restartPolicy: Always, resources: {requests: {cpu: "1"}}}
  containers:
    - {name: small, image: app, resources: {requests: {cpu: 500m}}}
    - name: large
      image: app
      resources:
        <side>:
          cpu: "<cpu>"  # <-
node: {}
residents: {other: {containers: [{name: app, image: app, resources: {requests: {cpu: 500m}}}]}}
each: {side: [requests, limits]}
rows:
  - {each: {cpu: "2"}, verdict: runs}
  - each: {cpu: 2001m}
    outcome: rejected
    findings:
      - is: error out-of-resource
        field: spec.containers[1].resources.<side>.cpu
        reason: OutOfcpu
        says: "requested: 3501, used: 500, capacity: 4000"
        fix: Request less cpu
---
case: a full node
spec: "nodeName: n1"
node: {status: {capacity: {pods: "1"}}}
residents: {other: {}}
findings: [{is: error out-of-resource, field: spec.nodeName, reason: OutOfpods, fix: maxPods}]
---
case: a device that the node lacks
spec: |
  nodeName: n1
  containers:
    - name: app
      image: app
      resources:
        limits:
          example.com/gpu: 1  # <-
rows:
  - node: {}
    verdict: degraded
    findings:
      - is: warning extended-resource-ignored
        field: spec.containers[0].resources.limits["example.com/gpu"]
        effect: without the device
        fix: name a node that has it
  - {node: {status: {capacity: {example.com/gpu: "0"}}}, findings: [{is: error out-of-resource, reason: OutOfexample.com/gpu}]}
