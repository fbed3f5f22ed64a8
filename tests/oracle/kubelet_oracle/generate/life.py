"""Random pod lives. No container is restarted twice, since back-off depends on the clock."""

from ..util import Json
from .dice import SANDBOX_IPS, Dice

# Profiles that random pods use too, so that they cost no further kubelet.
_PROFILES = ["default", "dual-v6-first+apparmor+unsafe-sysctls+busy-resolv-conf+seccomp-default"]
_PROFILES += ["v6+plain-runtime+wide-ids+no-cfs-quota"]
_FAILURES: list[int | Json] = [1, 2, 255, {"code": 137, "reason": "OOMKilled"}, {"code": 3, "message": "disk full\n"}]
_PROBE = {"periodSeconds": 1, "timeoutSeconds": 10}
_STORAGE_LIMIT = {"ephemeral-storage": "1Mi"}
_GATE = "example.com/lb"


def _container(dice: Dice, name: str, long_running: bool) -> Json:
    container: Json = {"name": name}
    amounts = {"cpu": dice.pick("1m", "5m", "15m", "0.033"), "memory": dice.pick("16Mi", "20M", "1e7")}
    if dice.chance(0.3):
        container["resources"] = dice.pick({"limits": amounts}, {"requests": dice.maybe(0.7, **amounts)})
    if dice.chance(0.2):
        read_only = {"readOnly": True, **dice.maybe(0.5, recursiveReadOnly="IfPossible")}
        container["volumeMounts"] = [{"name": "scratch", "mountPath": "/a", **dice.pick({}, read_only)}]
    if long_running and dice.chance(0.12):
        container["readinessProbe"] = {"exec": {"command": ["readiness"]}, "failureThreshold": 1, **_PROBE}
    if long_running and dice.chance(0.06):
        container["startupProbe"] = {"exec": {"command": ["startup"]}, "failureThreshold": 1000, **_PROBE}
    return container


class _Life:
    """The steps so far, and which containers they leave running and have restarted."""

    def __init__(self, dice: Dice, spec: Json) -> None:
        self._dice, self._spec = dice, spec
        self.steps: list[Json] = [{}]
        self._running: list[Json] = []
        self._restarted: set[str] = set()
        self._steps_until_running: int | None = None
        self._noted = False

    def _step(self, step: Json, likelihood_of_hold: float) -> None:
        self.steps += [step | {"hold": True}, {}] if self._dice.chance(likelihood_of_hold) else [step]

    def _exit(self, exits: dict[str, int | Json]) -> None:
        for container in [c for c in self._running if c["name"] in exits]:
            policy = container.get("restartPolicy", self._spec["restartPolicy"])
            is_init = container in self._spec.get("initContainers", []) and "restartPolicy" not in container
            if (policy == "Always" and not is_init) or (policy != "Never" and exits[container["name"]] != 0):
                self._restarted.add(container["name"])
            else:
                self._running.remove(container)
        self._step({"exit": exits}, 0.2)

    def _pass_probes(self, containers: list[Json]) -> None:
        probed = [c["name"] for c in containers if "startupProbe" in c or "readinessProbe" in c]
        if probed:
            self.steps.append({"probes": {n: {"startup": True, "readiness": self._dice.chance(0.7)} for n in probed}})

    def run(self) -> None:
        """An ordinary life, which may stop anywhere."""
        dice = self._dice
        for init in self._spec.get("initContainers", []):
            self._running.append(init)
            if "restartPolicy" in init:
                self._pass_probes([init] if "startupProbe" in init else [])
                continue
            if dice.chance(0.25):
                self._exit({init["name"]: dice.pick(*_FAILURES)})
                if self._spec["restartPolicy"] == "Never":
                    self._running.clear()
                    return
            if dice.chance(0.2):
                return
            self._exit({init["name"]: 0})
        # In a pod that never restarts, a sidecar's exit races with the end of its probe's worker.
        may_exit = [c for c in self._running if self._spec["restartPolicy"] != "Never" or "Probe" not in str(c)]
        sidecars = [container["name"] for container in may_exit]
        self._running += self._spec["containers"]
        self._steps_until_running = len(self.steps)
        if dice.chance(0.7):
            self._pass_probes(self._running)
        if sidecars and dice.chance(0.3):
            self._exit({dice.pick(*sidecars): dice.pick(0, 1)})
        names = dice.sample([c["name"] for c in self._spec["containers"]], len(self._spec["containers"]))
        split = dice.randint(1, len(names))
        for group in filter(None, (names[:split], names[split:])):
            if dice.chance(0.35):
                return
            self._exit({name: dice.pick(0, dice.pick(*_FAILURES)) for name in group})
        if not any(container in self._running for container in self._spec["containers"]):
            self._running.clear()

    def interfere(self) -> None:
        """Another component writes to the status at some point."""
        dice = self._dice
        places = [index + 1 for index, step in enumerate(self.steps) if "hold" not in step]
        if "readinessGates" in self._spec:
            patch: Json = {"conditions": [{"type": _GATE, "status": dice.pick("True", "False")}]}
        else:
            patch, self._noted = {"reason": "Noted", "message": "by another"}, True
            # Whether a reason outlives Pending is a race once holds or probes make syncs follow each other at once.
            if self._steps_until_running and ("Probe" in str(self._spec) or any("hold" in s for s in self.steps)):
                places = [place for place in places if place >= self._steps_until_running]
        self.steps.insert(dice.pick(*places), {"patchStatus": patch})

    def end(self) -> None:
        """Something that befalls the pod from outside."""
        dice = self._dice
        fresh = [c for c in self._running if c["name"] not in self._restarted]
        ending = dice.pick("none", "none", "delete", "delete", "deadline", "evict", "vanish", "sandbox", "phase")
        if ending == "delete":
            self.steps += dice.pick([{"delete": 30}], [{"delete": 300, "hold": ["StopContainer"]}, {}])
        elif ending == "deadline" and self._running:
            self.steps.append({"patchSpec": {"activeDeadlineSeconds": 1}, "untilTerminal": True})
        elif ending == "evict" and fresh:
            container = dice.pick(*fresh)
            container.setdefault("resources", {}).setdefault("limits", {}).update(_STORAGE_LIMIT)
            self.steps.append({"diskUsage": {container["name"]: 2097152}, "untilTerminal": True})
        elif ending == "vanish" and fresh:
            self._step({dice.pick("vanish", "vanish", "unknown"): [dice.pick(*fresh)["name"]]}, 0.5)
        elif ending == "sandbox" and not self._restarted and not self._noted:
            # If this finishes the pod, the runtime looks the same held or not, and the status differs.
            hold = 0 if self._spec["restartPolicy"] == "Never" else 0.5
            self._step({"sandbox": dice.pick("stop", "vanish"), "sandboxIPs": dice.some(SANDBOX_IPS, 2)}, hold)
        elif ending == "phase" and self._running:
            lost = {"phase": "Failed", "reason": "NodeLost", "message": "gone"}
            self.steps.append({"patchStatus": dice.pick(lost, {"phase": "Succeeded"})})


def life_scenario(dice: Dice) -> Json:
    containers = [_container(dice, name, True) for name in dice.some(["web", "db", "agent"], 3)]
    spec: Json = {"restartPolicy": dice.pick("Always", "OnFailure", "Never"), "containers": containers}
    for name in dice.sample(["setup", "proxy", "migrate"], dice.pick(0, 0, 1, 2)):
        sidecar = dice.maybe(0.5, restartPolicy="Always")
        spec.setdefault("initContainers", []).append(_container(dice, name, bool(sidecar)) | sidecar)
    spec |= {"volumes": [{"name": "scratch", "emptyDir": {}}]}
    spec |= dice.maybe(0.12, hostNetwork=True, readinessGates=[{"conditionType": _GATE}])
    life = _Life(dice, spec)
    life.run()
    if dice.chance(0.35):
        life.interfere()
    life.end()
    return {
        "profile": dice.pick(*_PROFILES),
        "spec": spec,
        "sandboxIPs": dice.some(SANDBOX_IPS, 4),
        "stopExitCode": dice.pick(0, 137, 143),
        "steps": life.steps,
    }
