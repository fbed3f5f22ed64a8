# The cases in which podfate is known to differ from its recording. The judge fails on any other, and when one agrees.
# A case is a scenario on every kubelet, or has its kubelet's version in front. Each of its differences must begin with
# one of `differences`.

- part: check
  why: >-
    The scripted runtime started the pod, and a real one refuses it.
  differences:
    - 'verdict: expected runs or degraded, got fails by [id-outside-user-namespace]'
  cases:
    - userns/config/run-as-beyond-the-range

- part: check
  why: >-
    The scripted runtime started the pod, and a real one refuses it.
  differences:
    - 'verdict: expected runs or degraded, got fails by [idmap-unsupported]'
  cases:
    - 1.35.6 random/pod/seed351-118
    - 1.35.6 random/pod/seed351-189
    - 1.35.6 random/pod/seed351-203
    - 1.35.6 random/pod/seed351-223
    - 1.35.6 random/pod/seed351-226
    - 1.35.6 random/pod/seed351-66
    - 1.35.6 random/pod/seed351-95
    - 1.35.6 random/pod/seed351-99
    - 1.36.3 random/pod/seed361-115
    - 1.36.3 random/pod/seed361-117
    - 1.36.3 random/pod/seed361-125
    - 1.36.3 random/pod/seed361-132
    - 1.36.3 random/pod/seed361-220
    - 1.36.3 random/pod/seed361-223
    - 1.36.3 random/pod/seed361-73

- part: check
  why: >-
    The scripted runtime started the pod, and a real one refuses it.
  differences:
    - 'verdict: expected runs or degraded, got fails by [memory-limit-too-low]'
  cases:
    - cgroup2/memory-qos/limit-below-a-page
    - mistakes/resources-memory-milli

- part: check
  why: >-
    The scripted runtime started the pod, and a real one refuses it.
  differences:
    - 'verdict: expected runs or degraded, got fails by [mount-refused]'
  cases:
    - 1.36.3 random/pod/seed361-249

- part: check
  why: >-
    The scripted runtime started the pod, and a real one refuses it.
  differences:
    - 'verdict: expected runs or degraded, got fails by [runtime-handler-missing]'
  cases:
    - 1.34.9 random/windows/seed41-154
    - 1.34.9 random/windows/seed41-277
    - 1.34.9 random/windows/seed41-88
    - 1.35.6 random/pod/seed351-108
    - 1.35.6 random/pod/seed351-184
    - 1.36.3 random/pod/seed361-171
    - 1.36.3 random/pod/seed361-182
    - 1.36.3 random/pod/seed361-51
    - userns/gates/unset-unknown-handler@userns
    - userns/gates/unset-unknown-handler@userns-off

- part: stored
  why: >-
    The node's facts do not list the volume's image, so its ID is not among the inputs.
  differences:
    - 'containers.app.mounts[0].image.image:'
  cases:
    - 1.35.6 newer/image-volume
    - 1.36.3 newer/image-volume

- part: status
  why: >-
    The kubelet's housekeeping removed the stopped pod's cgroup before the last status was read from it. That is a race,
    and the same steps go the other way in other scenarios. podfate takes the cgroup to be there.
  differences:
    - 'status.resources.limits: expected <absent>'
    - 'status.resources.requests.cpu: expected <absent>'
  cases:
    - 1.36.3 status/conditions/foreign-condition-is-kept step 2
    - 1.36.3 status/edges/deadline-held step 2
    - 1.36.3 status/edges/deleted-while-ready step 3
    - 1.36.3 status/edges/evicted-for-a-neighbour step 1
    - 1.36.3 status/edges/evicted-one-of-two step 1
    - 1.36.3 status/edges/unknown-never step 2
    - 1.36.3 status/init/sidecar-outlives-failure step 1
    - 1.36.3 status/init/sidecar-outlives-success step 2
    - 1.36.3 status/newer/container-on-failure-in-never step 2
    - 1.36.3 status/phase/never-exit-0 step 1
    - 1.36.3 status/phase/never-exit-1 step 1
    - 1.36.3 status/phase/on-failure-exit-2 step 3
    - 1.36.3 status/phase/on-failure-oom-exit-0 step 1
    - 1.36.3 status/random/seed1-10 step 1
    - 1.36.3 status/random/seed1-5 step 1
    - 1.36.3 status/random/seed1-7 step 1
    - 1.36.3 status/random/seed361-20 step 4
    - 1.36.3 status/random/seed361-23 step 1
    - 1.36.3 status/random/seed361-25 step 2
    - 1.36.3 status/random/seed361-26 step 5
    - 1.36.3 status/random/seed361-27 step 1
    - 1.36.3 status/random/seed361-28 step 4
    - 1.36.3 status/reason/deadline-survives-vanishing step 1
    - 1.36.3 status/reason/evicted-clean-exit step 1
    - 1.36.3 status/reason/note-then-failure step 2
    - 1.36.3 status/restart-rules/never-in-always step 1
    - 1.36.3 status/restart-rules/never-in-always-succeeds step 1
    - 1.36.3 status/restart-rules/vanishes step 1
    - 1.36.3 status/sequels/deadline-in-back-off step 3
    - 1.36.3 status/sequels/deadline-with-a-sidecar step 1
    - 1.36.3 status/sequels/deleted-after-success step 1
    - 1.36.3 status/sequels/deleted-and-vanished step 2
    - 1.36.3 status/sequels/liveness-fails step 1
    - 1.36.3 status/sequels/sandbox-vanishes-after-init step 2
    - 1.36.3 status/vanished/sandbox-dies-init-runs-again step 2

- part: status
  why: >-
    The API showed the pod as Running for a moment before its deadline, which no input tells.
  differences:
    - 'status.resources.limits:'
  cases:
    - 1.36.3 status/sequels/deadline-from-the-start step 0

- part: status
  why: >-
    The kubelet counted a restart when it saw the container in an unknown state, and another when it replaced it. The
    runtime shows only an exit like any other.
  differences:
    - 'status.containerStatuses[0].restartCount:'
  cases:
    - 1.36.3 status/sequels/unknown-unheld step 1

- part: status
  why: >-
    The last state is that of an instance which the kubelet has since removed, so no input has its exit.
  differences:
    - 'status.initContainerStatuses[0].lastState.terminated.'
  cases:
    - 1.36.3 status/sequels/sandbox-dies-during-init step 1

- part: status
  why: >-
    The kubelet is held inside its first sync, so the step's input has no sandbox. From 1.36 it reports the sandbox from
    inside that sync.
  differences:
    - 'status.conditions[2].status:'
  cases:
    - 1.36.3 status/phase/created-but-not-started step 0
