# The findings that explain a status. A note that only explains has no fix.
case: why a status is what it is
manifest: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web, uid: u-1}
  spec:
    restartPolicy: Never
    activeDeadlineSeconds: <deadline>  # <- deadline
    containers: [{name: app, image: app}]  # <- app
  status:
    phase: Running
    startTime: "2026-01-01T00:00:00Z"
    reason: Noted  # <- reason
    podIPs: [{ip: 10.0.0.5}]  # <- ips
    containerStatuses: [{name: app, containerID: "containerd://c1", state: {<state>: {}}}]
call: status
each: {deadline: 9999, state: running}
request:
  options: {now: "2026-01-01T00:10:00Z"}
  runtime:
    sandboxes: [{state: SANDBOX_READY, network: {ip: 10.0.0.5, additionalIps: [{ip: 10.0.0.6}]}}]
    containers: [{id: c1, metadata: {name: app}, state: CONTAINER_RUNNING}]
rows:
  - answer: {status: {phase: Running, reason: Noted, podIPs: [{ip: 10.0.0.5}]}}
    findings:
      - {is: note status-reason, field: status.reason, at: reason, says: whoever set it, fix: ""}
      - {is: note status-ips-dropped, field: status.podIPs, at: ips, says: 10.0.0.6, fix: ""}
  - request: {runtime: {containers: [{id: c1, metadata: {name: app}, state: CONTAINER_EXITED, exitCode: 3}]}}
    answer: {status.phase: Failed}
    findings: [{is: note status-phase, field: "spec.containers[0].name", at: app, says: the phase is Failed, fix: ""}]
  - each: {deadline: 600}
    answer: {status.phase: Running}
    findings: [{is: note status-stopping, field: spec.activeDeadlineSeconds, at: deadline, reason: DeadlineExceeded, fix: ""}]
  - each: {state: terminated}
    findings: [{is: warning status-update-refused, field: "spec.containers[0].name", at: app, says: runs again, fix: lost sandbox}]
