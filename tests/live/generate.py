#!/usr/bin/env -S python3 -B
"""Usage: generate.py SEED COUNT. Prints scenarios whose image, pod, policy and claims are drawn apart from each other.

No fault is planted: a workload fails where its draws do not go together.
"""

import json
import sys
from random import Random
from typing import Any

from images import Obj

SCRIPT = "#!/bin/sh\nexec /bin/sleep 3600\n"
PASSWD = "root:x:0:0::/:/bin/sh\nweb:x:1001:1001::/home/web:/bin/sh\n"
IMAGES = 40
PLACES = ["/data", "/conf", "/data/conf", "/conf/more", "/srv", "/opt", "/etc/app.conf", "/tmp", "/home/web", "/app"]
COMMANDS = [["sleep", "3600"], ["/bin/sh", "-c", "sleep 3600"], ["/opt/run"], ["run"], ["./run"], ["/app/run"]]
DISK = {"accessModes": ["ReadWriteOnce"], "capacity": {"storage": "1Gi"}}


class Dice(Random):
    def chance(self, percent: int) -> bool:
        return self.randrange(100) < percent

    def mostly(self, usual: Any, *others: Any, percent: int = 80) -> Any:
        return usual if self.chance(percent) else self.choice(others)

    def some(self, percent: int, **choices: list[Any]) -> Obj:
        """Each key, this often, with one of its values."""
        return {key: self.choice(values) for key, values in choices.items() if self.chance(percent)}


def image(dice: Dice) -> Obj:
    files: Obj = {"bin/": {}, "bin/busybox": {"busybox": True}, "bin/sh": {"link": "busybox"}, "etc/": {}, "opt/": {}}
    files |= {"bin/sleep": {"link": dice.choice(["busybox", "/bin/busybox", "../bin/busybox"])}}
    program = dice.mostly({"text": SCRIPT}, {"elf": {}}, {"elf": {"loader": "/lib/ld.so"}}, {"text": "#!/bin/bash\n"})
    files["opt/run"] = program | {"mode": dice.mostly(0o755, 0o750, 0o700, 0o644), "uid": dice.choice([0, 1001])}
    optional: Obj = {
        "etc/passwd": [{"text": PASSWD, "mode": 0o644}],
        "etc/app.conf": [{"text": "x", "mode": 0o644}, {"link": "/opt/run"}],
        "app": [{"link": "opt"}, {"link": "/srv"}],
        "home/web/": [{"mode": 0o700, "uid": 1001}, {"mode": 0o755}],
    }
    config = {"Env": [dice.choice(["PATH=/bin", "PATH=/opt:/bin"])]}
    config |= dice.mostly({"Cmd": ["sleep", "3600"]}, {"Entrypoint": ["/opt/run"]}, {"Cmd": ["/opt/run"]}, percent=60)
    users = ["1001", "1001:1001", "65532", "web", "0"]
    config |= dice.some(40, User=users, WorkingDir=["/opt", "/app", "/home/web"], Volumes=[{"/data": {}}])
    return {
        "architecture": dice.mostly("amd64", "arm64", percent=96),
        "config": config,
        "files": files | dice.some(70, **optional),
    }


def amounts(dice: Dice, percent: int) -> Obj:
    return dice.some(percent, cpu=["5m", "10m", "20m"], memory=["32Mi", "48Mi", "64Mi"])


def ceilings(dice: Dice, percent: int) -> Obj:
    return dice.some(percent, cpu=["100m", "200m", "1"], memory=["48Mi", "64Mi", "128Mi", "1Gi"])


def security(dice: Dice, is_hardened: bool) -> Obj:
    hardened = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}, "runAsNonRoot": True}
    hardened |= {"seccompProfile": {"type": "RuntimeDefault"}, **dice.some(70, runAsUser=[1000, 1001])}
    capabilities = [{"add": ["NET_ADMIN"]}, {"add": ["NET_BIND_SERVICE"], "drop": ["ALL"]}, {"drop": ["ALL"]}]
    own = dice.some(10, runAsUser=[0, 1000, 1001], runAsNonRoot=[True], readOnlyRootFilesystem=[True])
    return (hardened if is_hardened else {}) | own | dice.some(10, capabilities=capabilities)


def container(dice: Dice, volumes: list[Obj], is_hardened: bool) -> Obj:
    mounts = [
        {"name": volume["name"], "mountPath": place}
        | dice.some(18, readOnly=[True], subPath=["app.conf", "run", "part"])
        # No file tells what is in a claim or a hostPath, so nothing may depend on that.
        if volume["name"] not in ("data", "hostpath")
        else {"name": volume["name"], "mountPath": f"{dice.choice(['/mnt', '/data', '/conf'])}/{volume['name']}"}
        for volume, place in zip(volumes, dice.sample(PLACES, len(volumes)), strict=True)
        if dice.chance(85)
    ]
    key = {"name": "settings", "key": dice.mostly("app.conf", "absent"), **dice.some(30, optional=[True])}
    return {
        "image": f"localhost/random-{dice.randrange(IMAGES)}:1",
        "resources": {"requests": amounts(dice, 70), "limits": ceilings(dice, 60)},
        "securityContext": security(dice, is_hardened),
        "volumeMounts": mounts,
        **dice.some(20, command=COMMANDS, env=[[{"name": "A", "valueFrom": {"configMapKeyRef": key}}]]),
        **dice.some(6, workingDir=PLACES, env=[[{"name": "PATH", "value": "/opt"}]]),
    }


def policy(dice: Dice) -> list[Obj]:
    """Its default requests are small, so that a whole batch fits the node."""
    limits = {"type": "Container", "defaultRequest": {"cpu": "10m", "memory": "32Mi"}, "default": ceilings(dice, 80)}
    limits |= dice.some(25, max=[{"memory": "1Gi"}, {"cpu": "1"}], min=[{"cpu": "10m"}])
    limits |= dice.some(10, maxLimitRequestRatio=[{"memory": "4"}])
    hard = {
        "limits.memory": ["256Mi", "4Gi"],
        "requests.cpu": ["30m", "1"],
        "pods": ["1", "5"],
        "persistentvolumeclaims": ["1", "3"],
        "requests.storage": ["1Gi", "10Gi"],
    }
    if "maxLimitRequestRatio" in limits or "max" in limits:
        limits["default"] = {"cpu": "200m", "memory": "128Mi"}
    specs = dice.some(
        30, LimitRange=[{"limits": [limits]}], ResourceQuota=[{"hard": dice.some(35, **hard) or {"pods": "9"}}]
    )
    return [{"kind": kind, "metadata": {"name": "team"}, "spec": spec} for kind, spec in specs.items()]


def storage(dice: Dice, name: str, count: int) -> tuple[Obj, list[Obj]]:
    """A claim's spec, and the volumes that it may bind."""
    modes = [dice.mostly("ReadWriteOnce", "ReadWriteMany", percent=92)]
    size = dice.mostly("100Mi", "1Gi", "2Gi")
    claim = {"accessModes": modes, "resources": {"requests": {"storage": size}}, "storageClassName": name}
    disk = DISK | {"storageClassName": name, "hostPath": {"path": f"/var/lib/{name}", "type": "DirectoryOrCreate"}}
    names = [f"{name}-{number}" for number in range(dice.mostly(count, count - 1, percent=90))]
    return claim, [{"kind": "PersistentVolume", "metadata": {"name": it}, "spec": disk} for it in names]


def scenario(dice: Dice, name: str) -> Obj:
    kind = dice.choice(["Deployment", "Deployment", "StatefulSet", "DaemonSet", "Job", "Pod"])
    spec = dice.some(25, replicas=[2]) if kind in ("Deployment", "StatefulSet") else {}
    data = {"app.conf": "x", "run": SCRIPT}
    objects = policy(dice)
    objects += [{"kind": "ConfigMap", "metadata": {"name": "settings"}, "data": data}] * dice.chance(92)
    objects += [{"kind": "Secret", "metadata": {"name": "login"}, "stringData": data}] * dice.chance(85)
    modes = dice.some(50, defaultMode=[0o755, 0o750, 0o400])
    sources = dice.some(
        25, emptyDir=[{}], configMap=[{"name": "settings"} | modes], secret=[{"secretName": "login"} | modes]
    )
    sources |= dice.some(6, hostPath=[{"path": f"/var/lib/{name}-host", "type": "DirectoryOrCreate"}])
    volumes = [{"name": source.lower(), source: value} for source, value in sources.items()]
    templated = []
    if kind == "StatefulSet" and dice.chance(60):
        claim, disks = storage(dice, name, spec.get("replicas", 1))
        spec["volumeClaimTemplates"], templated = [{"metadata": {"name": "data"}, "spec": claim}], [{"name": "data"}]
        objects += disks
    elif dice.chance(25):
        claim, disks = storage(dice, name, 1)
        volumes.append({"name": "data", "persistentVolumeClaim": {"claimName": "data"}})
        # Before the quota, which would otherwise refuse the claim and not the workload.
        objects = [*disks, {"kind": "PersistentVolumeClaim", "metadata": {"name": "data"}, "spec": claim}, *objects]

    level = dice.choice(["privileged", "privileged", "baseline", "restricted"])
    is_hardened = dice.chance(85 if level == "restricted" else 20)
    pod: Obj = {
        "volumes": volumes,
        "securityContext": dice.some(10, fsGroup=[2000], runAsUser=[1001], runAsNonRoot=[True]),
    }
    pod |= dice.some(3, serviceAccountName=["absent", "default"], priorityClassName=["absent"], hostPID=[True])
    pod |= dice.some(
        5, nodeSelector=[{"kubernetes.io/os": "linux"}, {"disk": "ssd"}], automountServiceAccountToken=[False]
    )
    if kind == "Job":
        pod["restartPolicy"] = "Never"
    if dice.chance(15):
        pod["initContainers"] = [container(dice, volumes, is_hardened) | {"name": "side", "restartPolicy": "Always"}]
    main = container(dice, volumes + templated, is_hardened)
    for it in [main, *pod.get("initContainers", [])]:
        # A lone limit is also the request.
        if "cpu" in it["resources"]["limits"]:
            it["resources"]["requests"].setdefault("cpu", "10m")
    labels = {"pod-security.kubernetes.io/enforce": level}
    parts = {"kind": kind, "spec": spec, "pod": pod, "container": main, "objects": objects, "namespaceLabels": labels}
    return {"name": name, "decidable": "objects", **parts}


def main(seed: int, count: int) -> None:
    dice = Dice(seed)
    images = {f"localhost/random-{number}:1": image(dice) for number in range(IMAGES)}
    scenarios = [scenario(dice, f"random-{seed}-{number}") for number in range(count)]
    print(json.dumps({"images": images, "scenarios": scenarios}))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
