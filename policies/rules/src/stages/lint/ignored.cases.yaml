case: a sidecar's host port is not mapped
spec: |
  initContainers:
    - name: proxy
      image: proxy
      restartPolicy: Always
      ports:
        - containerPort: 80
          hostPort: 8080  # <-
run: explain
answer: {sandbox.config.portMappings: null}
findings: [{is: warning init-host-port-ignored, field: "spec.initContainers[0].ports[0].hostPort", fix: regular container}]
