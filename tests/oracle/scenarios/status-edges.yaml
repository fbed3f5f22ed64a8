# Status under feature gates that are not the default, and the rarer ways in which a pod ends.
topic: status/restart-rules
profile: restart-rules
profiles:
  restart-rules: {apiGates: &gates {ContainerRestartRules: true}, kubelet: {featureGates: *gates}}
scenarios:
  never-in-always: {container: {restartPolicy: Never}, steps: [{}, {exit: {app: 1}}]}
  never-in-always-succeeds: {container: {restartPolicy: Never}, steps: [{}, {exit: {app: 0}}]}
  on-failure-in-never: {spec: &never {restartPolicy: Never}, container: {restartPolicy: OnFailure}, steps: [{}, {exit: {app: 1}, hold: true}, {}, {exit: {app: 0}}]}
  always-in-never: {spec: *never, container: {restartPolicy: Always}, steps: [{}, {exit: {app: 0}, hold: true}, {}]}
  code-in:
    spec: *never
    container: {restartPolicy: Never, restartPolicyRules: &rules [{action: Restart, exitCodes: {operator: In, values: [42]}}]}
    steps: [{}, {exit: {app: 42}, hold: true}, {}, {exit: {app: 1}}]
  code-not-in:
    container: {restartPolicy: Never, restartPolicyRules: [{action: Restart, exitCodes: {operator: NotIn, values: [0, 3]}}]}
    steps: [{}, {exit: {app: 1}}, {exit: {app: 3}}]
  init-once: {spec: {initContainers: [{name: init, restartPolicy: Never}]}, steps: [{}, {exit: {init: 1}}]}
  init-rule: {spec: {<<: *never, initContainers: [{name: init, restartPolicy: Never, restartPolicyRules: *rules}]}, steps: [{}, {exit: {init: 42}, hold: true}, {}, {exit: {init: 0}}]}
  one-of-two: {spec: {containers: [{name: once, restartPolicy: Never}, {name: web}]}, steps: [{}, {exit: {once: 1}}, {exit: {web: 0}, hold: true}, {}]}
  plain-on-failure: {spec: {restartPolicy: OnFailure}, steps: [{}, {exit: {app: 1}, hold: true}, {}, {exit: {app: 0}}]}
  vanishes: {container: {restartPolicy: Never}, steps: [{}, {vanish: [app]}]}
---
topic: status/gates
profiles:
  resize: {apiGates: &resize {InPlacePodVerticalScaling: true}, kubelet: {featureGates: *resize}}
  generation: {apiGates: &generation {PodObservedGenerationTracking: true}, kubelet: {featureGates: *generation}}
  no-sandbox-condition: {kubelet: {featureGates: {PodReadyToStartContainersCondition: false}}}
scenarios:
  resources:
    profile: resize
    spec:
      restartPolicy: Never
      initContainers: [{name: init, resources: &some {requests: {cpu: 1m}, limits: {cpu: 5m, memory: 20M}}}, {name: side, restartPolicy: Always, resources: *some}]
      containers: [{name: web, resources: *some}, {name: db}, {name: agent, resources: {requests: {memory: 16Mi, ephemeral-storage: 1Gi}}}]
    steps: [{hold: [RunPodSandbox]}, {}, {exit: {init: 0}}, {exit: {web: 0}}, {exit: {db: 0, agent: 0}}]
  generation: {profile: generation, steps: [{}, {patchSpec: {activeDeadlineSeconds: 86400}}, {delete: 30}]}
  no-sandbox-condition: {profile: no-sandbox-condition, steps: [{}]}
---
topic: status/edges
scenarios:
  pod-level-resources: {spec: {resources: {limits: {cpu: 100m, memory: 64Mi}}, containers: [{name: web}, {name: db, resources: {requests: {cpu: 10m}, limits: {ephemeral-storage: 1Gi}}}]}, steps: [{}]}
  evicted-one-of-two:
    spec: {containers: [{name: web, resources: &small {limits: {ephemeral-storage: 1Mi}}}, {name: db, resources: {limits: {ephemeral-storage: 1G}}}]}
    steps: [{}, {diskUsage: {web: 2097152}, untilTerminal: true}]
  evicted-for-a-neighbour:
    spec: {containers: [{name: web, resources: *small}, {name: db}]}
    steps: [{}, {diskUsage: {db: 2097152}, untilTerminal: true}]
  sidecar-over-its-limit:
    spec: {initContainers: [{name: side, restartPolicy: Always, resources: *small}], containers: [{name: db, resources: {limits: {ephemeral-storage: 1G}}}]}
    steps: [{}, {diskUsage: {side: 2097152}}, {patchStatus: &note {reason: Maintenance, message: set by another component}}]
  below-the-limit: {container: {resources: *small}, steps: [{}, {diskUsage: {app: 1000}}]}
  evicted-with-a-note: {container: {resources: *small}, steps: [{}, {patchStatus: *note}, &fill {diskUsage: {app: 2097152}, untilTerminal: true}]}
  evicted-with-a-note-clean-exit: {stopExitCode: 0, container: {resources: *small}, steps: [{}, {patchStatus: *note}, *fill]}
  deleted-with-a-note: {steps: [{}, {patchStatus: *note}, {delete: 30}]}
  deleted-with-a-note-during-init: {spec: {initContainers: &init [{name: init}]}, steps: [{}, {patchStatus: *note}, {delete: 30}]}
  deleted-during-init-clean-exit: {stopExitCode: 0, spec: {initContainers: *init}, steps: [{}, {delete: 30}]}
  deleted-during-init-never: {spec: {restartPolicy: Never, initContainers: [{name: z}, {name: a}]}, steps: [{}, {delete: 30}]}
  deleted-while-ready: {container: &probed {readinessProbe: {exec: {command: [readiness]}, periodSeconds: 1, failureThreshold: 1, timeoutSeconds: 10}}, steps: [{}, &ready {probes: {app: {readiness: true}}}, {delete: 300, hold: [StopContainer]}, {}]}
  restarts-while-ready: {container: *probed, steps: [{}, *ready, {exit: {app: 1}}]}
  deadline-held: {steps: [{}, {patchSpec: {activeDeadlineSeconds: 1}, hold: [StopContainer]}, {untilTerminal: true}]}
  finishes-held: {spec: &never {restartPolicy: Never}, steps: [{}, {exit: {app: 0}, hold: true}, {}]}
  fails-with-a-note-and-a-sidecar: {spec: {<<: *never, initContainers: [{name: side, restartPolicy: Always}]}, steps: [{}, {patchStatus: *note}, {exit: {app: 1}}]}
  note-after-the-end: {spec: *never, steps: [{}, {exit: {app: 0}}, {patchStatus: *note}]}
  other-phase-after-the-end: {spec: *never, steps: [{}, {exit: {app: 0}}, {patchStatus: {phase: Running}}]}
  failed-by-another-during-init: {spec: {initContainers: *init}, steps: [{}, {patchStatus: {phase: Failed, reason: NodeLost}}]}
  failed-by-another-clean-exit: {stopExitCode: 0, steps: [{}, {patchStatus: {phase: Failed, reason: NodeLost, message: gone}}]}
  foreign-ips: {steps: [{}, {patchStatus: {podIP: 198.51.100.99, podIPs: [{ip: 198.51.100.99}, {ip: 198.51.100.7, $patch: delete}]}}]}
  foreign-ready: {steps: [{}, {patchStatus: {conditions: [{type: Ready, status: "False", reason: NodeNotReady}]}}]}
  disruption-target: {steps: [{}, {patchStatus: {conditions: [{type: DisruptionTarget, status: "True", reason: EvictionByEvictionAPI}]}}, {delete: 30}]}
  unknown-never: {spec: *never, steps: [{}, {unknown: [app], hold: true}, {}]}
  sandbox-vanishes-never: {spec: *never, steps: [{}, {sandbox: vanish}]}
  sandbox-dies-on-failure: {spec: {restartPolicy: OnFailure, containers: &two [{name: web}, {name: db}]}, steps: [{}, {exit: {db: 0}}, {sandbox: stop}]}
  sandbox-dies-with-sidecar: {spec: {initContainers: [{name: side, restartPolicy: Always}]}, steps: [{}, {sandbox: stop, hold: true}, {}]}
  one-of-two-vanishes-never: {spec: {<<: *never, containers: *two}, steps: [{}, {vanish: [db], hold: true}, {}]}
  init-vanishes-never: {spec: {<<: *never, initContainers: *init}, steps: [{}, {vanish: [init]}]}
  sidecar-vanishes: {spec: {initContainers: [{name: side, restartPolicy: Always}]}, steps: [{}, {vanish: [side], hold: true}, {}]}
  sidecar-crash-loop: {spec: {initContainers: [{name: side, restartPolicy: Always}]}, steps: [{}, {exit: {side: 1}}, {exit: {side: 2}, hold: [CreateContainer]}]}
  message-then-restart: {steps: [{}, {exit: {app: {code: 3, message: "disk full\n"}}}]}
  ips-not-canonical: {sandboxIPs: ["2001:DB8:1:0::7", "::ffff:198.51.100.7"], steps: [{}]}
---
topic: status/sequels
scenarios:
  deadline-from-the-start: {spec: {activeDeadlineSeconds: 12}, steps: [{untilTerminal: true}]}
  deadline-after-a-restart: {steps: [{}, {exit: {app: 1}}, &deadline {patchSpec: {activeDeadlineSeconds: 1}, untilTerminal: true}]}
  deadline-in-back-off: {steps: [{}, {exit: {app: 1}}, &loop {exit: {app: 2}, hold: [CreateContainer]}, *deadline]}
  deadline-then-deleted: {steps: [{}, *deadline, {delete: 30}]}
  deadline-with-a-sidecar: {stopExitCode: 0, spec: {initContainers: [&side {name: side, restartPolicy: Always}]}, steps: [{}, *deadline]}
  deleted-in-back-off: {steps: [{}, {exit: {app: 1}}, *loop, {delete: 30}]}
  deleted-after-success: {spec: &never {restartPolicy: Never}, steps: [{}, {exit: {app: 0}}, {delete: 30}]}
  deleted-one-of-two-done: {stopExitCode: 0, spec: {<<: *never, containers: &two [{name: web}, {name: db}]}, steps: [{}, {exit: {db: 1}}, {delete: 30}]}
  deleted-and-vanished: {steps: [{}, {delete: 300, hold: [StopContainer]}, {vanish: [app]}]}
  back-off-on-failure: {spec: {restartPolicy: OnFailure}, steps: [{}, {exit: {app: 1}}, *loop]}
  back-off-after-success: {steps: [{}, {exit: {app: 0}}, {exit: {app: 0}, hold: [CreateContainer]}]}
  back-off-one-of-two: {spec: {containers: *two}, steps: [{}, {exit: {db: 1}}, {exit: {db: 2}, hold: [CreateContainer]}]}
  back-off-sidecar-never: {spec: {<<: *never, initContainers: [*side]}, steps: [{}, {exit: {side: 1}}, {exit: {side: 2}, hold: [CreateContainer]}]}
  vanishes-after-a-restart: {steps: [{}, {exit: {app: 1}}, {vanish: [app], hold: true}]}
  both-vanish: {spec: {containers: *two}, steps: [{}, {vanish: [web, db], hold: true}, {}]}
  unknown-unheld: {steps: [{}, {unknown: [app]}]}
  unknown-one-of-two-never: {spec: {<<: *never, containers: *two}, steps: [{}, {unknown: [db]}]}
  unknown-init: {spec: {initContainers: &init [{name: init}]}, steps: [{}, {unknown: [init], hold: true}, {}]}
  revived-one-of-two: {spec: {<<: *never, containers: *two}, steps: [{}, {exit: {db: 0}}, {revive: [db], hold: true}]}
  init-runs-again-on-failure: {spec: {restartPolicy: OnFailure, initContainers: *init}, steps: [{}, {exit: {init: 0}}, {sandbox: stop}, {exit: {init: 0}}]}
  sandbox-dies-during-init: {spec: {initContainers: *init}, steps: [{}, {sandbox: stop}]}
  sandbox-dies-during-init-never: {spec: {<<: *never, initContainers: *init}, steps: [{}, {sandbox: stop}]}
  sandbox-vanishes-after-init: {spec: {initContainers: *init}, steps: [{}, {exit: {init: 0}}, {sandbox: vanish}, {exit: {init: 0}}]}
  host-network-finishes: {spec: {<<: *never, hostNetwork: true}, steps: [{}, {exit: {app: 0}}]}
  host-network-sandbox-vanishes: {spec: {hostNetwork: true}, steps: [{}, {sandbox: vanish, hold: true}, {}]}
  sidecar-and-main-exit-together: {spec: {<<: *never, initContainers: [*side]}, steps: [{}, {exit: {app: 0, side: 1}}]}
  oom-exit-0-init-always: {spec: {initContainers: *init}, steps: [{}, {exit: {init: {code: 0, reason: OOMKilled}}}]}
  reason-only-then-message: {steps: [{}, {patchStatus: {reason: Noted}}, {patchStatus: {message: later}}]}
  reason-removed: {steps: [{}, {patchStatus: {reason: Noted, message: by another}}, {patchStatus: {reason: null, message: null}}]}
  unknown-phase: {steps: [{}, {patchStatus: {phase: Unknown, reason: NodeLost, message: gone}}]}
  succeeded-by-another-with-a-reason: {stopExitCode: 0, steps: [{}, {patchStatus: {phase: Succeeded, reason: Done}}]}
  failed-over-succeeded: {spec: *never, steps: [{}, {exit: {app: 0}}, {patchStatus: {phase: Failed, reason: NodeLost}}]}
  gate-then-unready: {spec: {readinessGates: [{conditionType: example.com/lb}]}, steps: [{}, {patchStatus: {conditions: [{type: example.com/lb, status: Unknown}]}}, {exit: {app: 1}, hold: true}]}
  image-changes: {steps: [{}, {patchSpec: {containers: [{name: app, image: "uid-0:1"}]}}]}
  liveness-fails: {spec: *never, container: {livenessProbe: {exec: {command: [liveness]}, periodSeconds: 1, failureThreshold: 1, timeoutSeconds: 10}}, steps: [{probes: {app: {liveness: true}}}, {probes: {app: {liveness: false}}, untilTerminal: true}]}
  evicted-during-init: {spec: {initContainers: [{name: init, resources: {limits: {ephemeral-storage: 1Mi}}}]}, steps: [{}, {diskUsage: {init: 2097152}, untilTerminal: true}]}
  whole-cpus: {container: {resources: {limits: {cpu: "1", memory: 1G}, requests: {cpu: 333m}}}, steps: [{}]}
