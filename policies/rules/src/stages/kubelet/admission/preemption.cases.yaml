case: a critical pod that does not fit
spec: |
  nodeName: n1
  priorityClassName: system-node-critical  # <- class
  containers:
    - name: app
      image: app
      resources: {requests: {cpu: "<cpu>"}}  # <-
node: {}
residents: {hog: {containers: [{name: app, image: app, resources: {requests: {cpu: "3"}}}]}, idle: {}}
run: explain
rows:
  - each: {cpu: "2"}
    outcome: runs
    answer: {preempted: [hog]}
    findings: [{is: note preempts-pods, field: spec.priorityClassName, at: class, says: evicts default/hog to, fix: Request less}]
  - each: {cpu: "5"}
    outcome: rejected
    findings:
      - is: error preemption-fails
        field: spec.containers[0].resources.requests.cpu
        reason: UnexpectedAdmissionError
        says: "(res: cpu, q: 1000)"
        fix: Request less cpu
