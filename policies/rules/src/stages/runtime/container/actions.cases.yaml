case: a command line as one word of a hook or probe
spec: "containers: [{name: app, image: app, <action>}]"
rows:
  - each: {action: "lifecycle: {postStart: {exec: {command: [touch /tmp/x]}}}"}
    findings:
      - {is: error probe-command-fails, field: "spec.containers[0].lifecycle.postStart.exec.command", fix: of its own}
  - each: {action: "readinessProbe: {exec: {command: [cat /tmp/x]}}"}
    findings: [{is: warning probe-command-fails}]
  - {each: {action: "readinessProbe: {exec: {command: [cat, /tmp/x]}}"}, verdict: runs}
---
case: a startup probe that can never pass
spec: |
  restartPolicy: <policy>
  containers: [{name: app, image: app, startupProbe: {exec: {command: [cat /tmp/x]}}}]
rows:
  - {each: {policy: Always}, verdict: fails, findings: [{is: error probe-command-fails, effect: never counts as started}]}
  - {each: {policy: Never}, findings: [{is: warning probe-command-fails}]}
