case: what an update may not take away
manifest: |
  status:
    phase: <phase>  # <- phase
    reason: ""  # <-
call: preserve
rows:
  - each: {phase: Running}
    request: {oldStatus: {phase: Failed}}
    answer: {status.phase: Failed}
    findings: [{is: warning status-phase-regressed, field: status.phase, at: phase, fix: Keep Failed}]
  - each: {phase: Failed}
    request: {oldStatus: {phase: Failed, reason: Evicted}}
    answer: {status.reason: Evicted}
    findings: [{is: warning status-reason-lost, field: status.reason, fix: Keep the reason}]
  - each: {phase: Running}
    request: {oldStatus: {phase: Pending, reason: Waiting}}
    findings: [{is: note status-reason-dropped, field: status.reason, says: from Pending to Running, fix: ""}]
