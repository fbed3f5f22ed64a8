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
