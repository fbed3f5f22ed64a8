# A runtime file: the container wrote 2Gi, was stopped, and exited with code 0 on SIGTERM.
sandboxes:
  - state: SANDBOX_NOTREADY
    createdAt: "2026-01-31T12:00:01Z"
containers:
  - id: 9b23a34c9f5c
    metadata: {name: build}
    image: {image: example.com/report:3}
    state: CONTAINER_EXITED
    exitCode: 0
    reason: Completed
    createdAt: "2026-01-31T12:00:02Z"
    startedAt: "2026-01-31T12:00:02Z"
    finishedAt: "2026-01-31T12:09:30Z"
diskUsage:
  build: 2147483648
