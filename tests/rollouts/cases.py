"""Draws a fleet, what already runs on it, and one workload that is new or an update. No fault is planted."""

from functools import reduce
from random import Random
from typing import NamedTuple

from apidiff.workloads import Json, context, copy, merge, thing

HOST, ZONE = "kubernetes.io/hostname", "topology.kubernetes.io/zone"
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
GPU = "example.com/gpu"


class Case(NamedTuple):
    topic: str
    objects: list[Json]  # nodes, the namespace and what pods refer to
    running: list[Json]  # workloads that are up, in the order of their installation
    manifest: Json
    spare: list[Json]  # nodes that an autoscaler adds while a pod waits
    pools: list[Json]  # the nodes with those, as podfate's NodePools


def node(name: str, cpu: int, labels: Json, taints: list[Json], extra: Json) -> Json:
    room = {"cpu": str(cpu), "memory": f"{4 * cpu}Gi", "pods": "110"} | extra
    info = {"operatingSystem": "linux", "architecture": "amd64", "kubeletVersion": "v1.34.3"}
    labels = labels | {HOST: name, "kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64"}
    status = {
        "capacity": room,
        "allocatable": room,
        "nodeInfo": info,
        "conditions": [{"type": "Ready", "status": "True"}],
    }
    return thing("Node", name, metadata={"labels": labels}, spec={"taints": taints}, status=status)


def fleet(rng: Random, prefix: str) -> list[Json]:
    nodes, zones = [], "abc"[: rng.choice([1, 2, 3, 3])]
    for number in range(rng.choice([1, 2, 2, 3])):
        cpu, labels = rng.choice([2, 4, 4, 8]), {"pool": f"p{number}", "generation": str(rng.choice([3, 5, 7]))}
        effect = rng.choice(["NoSchedule", "NoSchedule", "NoExecute", "PreferNoSchedule"])
        taints = [{"key": "dedicated", "value": f"p{number}", "effect": effect}] * (number > 0 and rng.random() < 0.5)
        extra = rng.choice([{}] * 6 + [{GPU: "2"}, {"pods": "4"}])
        has_zones = rng.random() < 0.9
        for member in range(rng.choice([1, 2, 3, 3])):
            zone = {ZONE: zones[member % len(zones)]} if has_zones else {}
            nodes.append(node(f"{prefix}-p{number}-{member}", cpu, labels | zone, taints, extra))
    return nodes


def workload(kind: str, name: str, namespace: str, pieces: list[Json], **spec: Json) -> Json:
    """A piece is a part of a PodSpec, and may have a part of the one `container`."""
    pod: Json = reduce(merge, pieces, {"terminationGracePeriodSeconds": 0})
    pod["containers"] = [{"name": "app", "image": f"example.com/{name}:1"} | pod.pop("container", {})]
    if kind == "Job":
        pod["restartPolicy"] = "Never"
    else:
        spec["selector"] = {"matchLabels": {"app": name}}
    spec["template"] = {"metadata": {"labels": {"app": name}}, "spec": pod}
    return copy(
        thing(kind, name, "batch/v1" if kind == "Job" else "apps/v1", metadata={"namespace": namespace}, spec=spec)
    )


def asks(millicores: int) -> Json:
    return {"resources": {"requests": {"cpu": f"{millicores}m"}}}


def port(number: int) -> Json:
    return {"container": {"ports": [{"containerPort": number, "hostPort": number}]}}


def beside(kind: str, app: str, key: str, **more: Json) -> Json:
    return {
        "affinity": {kind: {REQUIRED: [{"labelSelector": {"matchLabels": {"app": app}}, "topologyKey": key} | more]}}
    }


def neighbours(rng: Random, namespace: str, nodes: list[Json]) -> list[Json]:
    """Their places are fixed, so that the answer does not hang on the scheduler's dice."""
    made = []
    for name in ("agent", "exporter")[: rng.choice([0, 1, 1, 2])]:
        pieces = [
            {"container": asks(rng.choice([100, 300, 700]))},
            rng.choice([{}, {"tolerations": [{"operator": "Exists"}]}]),
        ]
        made.append(
            workload("DaemonSet", name, namespace, pieces + [port(9100)] * (name == "agent" and rng.random() < 0.5))
        )
    if rng.random() < 0.4:
        pieces = [{"nodeSelector": {HOST: nodes[0]["metadata"]["name"]}, "container": asks(rng.choice([100, 500]))}]
        pieces.append(rng.choice([{}, {}, port(8080), beside("podAntiAffinity", "web", rng.choice([HOST, ZONE]))]))
        made.append(workload("Deployment", "db", namespace, pieces))
    return made


def placement(rng: Random, kind: str) -> list[Json]:
    key, hashed = rng.choice([HOST, HOST, ZONE]), kind == "Deployment" and rng.random() < 0.25
    per_revision = {"matchLabelKeys": ["pod-template-hash"]} if hashed else {}
    spread = {"maxSkew": rng.choice([1, 1, 2]), "topologyKey": rng.choice([HOST, ZONE, ZONE])}
    spread |= {"whenUnsatisfiable": "DoNotSchedule", "labelSelector": {"matchLabels": {"app": "web"}}} | per_revision
    spread |= rng.choice([{}, {}, {"minDomains": 3}, {"nodeTaintsPolicy": "Honor"}, {"nodeAffinityPolicy": "Ignore"}])
    term = rng.choice(
        [(ZONE, "In", ["a", "b"]), (ZONE, "NotIn", ["a"]), ("generation", "Gt", ["4"]), (ZONE, "Exists", [])]
    )
    expression = dict(zip(("key", "operator", "values"), term, strict=True))
    traits = [
        {"nodeSelector": {"pool": rng.choice(["p0", "p0", "p1"])}},
        {"affinity": {"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": [{"matchExpressions": [expression]}]}}}},
        {"tolerations": [{"key": "dedicated", "operator": "Exists"} | rng.choice([{}, {"effect": "NoSchedule"}])]},
        {
            "initContainers": [
                {"name": "first", "image": "example.com/first:1"}
                | asks(rng.choice([500, 1800]))
                | rng.choice([{}, {"restartPolicy": "Always"}])
            ]
        },
        port(rng.choice([9100, 8080, 443])),
        rng.choice([{}, {}, {"container": {"resources": {"limits": {GPU: "1"}}}}]),
    ]
    if kind != "DaemonSet":
        traits += [{"topologySpreadConstraints": [spread]}, beside("podAntiAffinity", "web", key, **per_revision)]
        traits += [
            rng.choice([beside("podAntiAffinity", "db", key), beside("podAffinity", rng.choice(["db", "web"]), key)])
        ]
    return [
        {"container": asks(rng.choice([100, 100, 500, 900, 1500, 1900, 3500]))},
        *rng.sample(traits, rng.choice([1, 2, 2])),
    ]


def storage(rng: Random, namespace: str, nodes: list[Json], volumes: int, mode: str) -> tuple[list[Json], Json]:
    """A class with static volumes, each in one zone or on one node, and a claim's spec for them."""
    made = [
        thing(
            "StorageClass",
            namespace,
            "storage.k8s.io/v1",
            provisioner="kubernetes.io/no-provisioner",
            volumeBindingMode="WaitForFirstConsumer",
        )
    ]
    key = rng.choice([HOST, ZONE])
    for number in range(volumes):
        place = {
            "key": key,
            "operator": "In",
            "values": [nodes[number % len(nodes)]["metadata"]["labels"].get(key, "a")],
        }
        spec = {"capacity": {"storage": "10Gi"}, "accessModes": [mode], "storageClassName": namespace}
        spec |= {"csi": {"driver": "example.com", "volumeHandle": f"v{number}"}}
        spec |= {"nodeAffinity": {"required": {"nodeSelectorTerms": [{"matchExpressions": [place]}]}}}
        made.append(thing("PersistentVolume", f"{namespace}-{number}", spec=spec))
    return made, {"accessModes": [mode], "storageClassName": namespace, "resources": {"requests": {"storage": "5Gi"}}}


def rollout(rng: Random, kind: str) -> Json:
    surge, down = rng.choice([(1, 0), (0, 1), ("25%", "25%"), (1, 1), ("100%", 0), ("50%", "10%")])
    rolling = {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": surge, "maxUnavailable": down}}
    if kind == "Deployment":
        return rng.choice([{}, {}, {"strategy": rolling}, {"strategy": rolling}, {"strategy": {"type": "Recreate"}}])
    if kind == "DaemonSet":
        return rng.choice([{}, {"updateStrategy": {"rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}}}])
    return (
        {"serviceName": "web"} | rng.choice([{}, {"podManagementPolicy": "Parallel"}]) if kind == "StatefulSet" else {}
    )


def edited(rng: Random, old: Json) -> Json:
    """What a pull request might do to a workload. Some edits only spell out a default, or spell a value anew."""
    new, kind = copy(old), old["kind"]
    spec, pod = new["spec"], new["spec"]["template"]
    container, version = pod["spec"]["containers"][0], {"version": "2"}
    edits: list[tuple[Json, Json]] = [
        *[(container, {"image": "example.com/web:2"})] * 4,
        (container["resources"]["requests"], {"cpu": rng.choice(["1", "1700m", "3"])}),
        (container, {"terminationMessagePolicy": "File"}),
        (pod["metadata"]["labels"], version),
        (new["metadata"], {"labels": version}),
    ]
    if "replicas" in spec:
        edits += [
            (spec, {"replicas": max(1, spec["replicas"] + rng.choice([-1, 1, 2]))}),
            (spec, {"minReadySeconds": 1}),
        ]
    if kind == "Job":
        edits += [
            (spec, change) for change in ({"backoffLimit": 9}, {"completions": 3}, {"activeDeadlineSeconds": 900})
        ]
    else:
        edits += [(spec, {"selector": {"matchLabels": {"app": "web"} | version}}), (spec, {"revisionHistoryLimit": 3})]
    if kind == "StatefulSet":
        edits += [
            (spec, {"serviceName": "peers"}),
            (spec, {"podManagementPolicy": rng.choice(["Parallel", "OrderedReady"])}),
        ]
    for claim in spec.get("volumeClaimTemplates", []):
        edits += [(claim["spec"]["resources"]["requests"], {"storage": size}) for size in ("8Gi", "5120Mi")]
        edits += [(claim["metadata"], {"labels": version}), (claim["spec"], {"volumeMode": "Filesystem"})]
    for place, change in rng.sample(edits, rng.choice([1, 2, 2])):
        place.update(change)
    pod["metadata"]["labels"] |= spec.get("selector", {}).get("matchLabels", {})
    return new


def draw(rng: Random, name: str) -> Case:
    nodes, is_update = fleet(rng, name), rng.random() < 0.6
    kind = rng.choice(["Deployment"] * 5 + ["StatefulSet"] * 3 + ["DaemonSet"] * 2 + ["Job"] * is_update)
    pieces, spec = placement(rng, kind), rollout(rng, kind)
    shared: list[Json] = []
    owned: list[Json] = []
    replicas = rng.choice([1, 1, 2, 3, 3, 4, 6])
    if kind in ("Deployment", "StatefulSet"):
        spec["replicas"] = replicas
    if kind == "StatefulSet" and rng.random() < 0.6:
        shared, claim = storage(rng, name, nodes, replicas + rng.choice([-1, 0, 0, 1]), "ReadWriteOnce")
        spec["volumeClaimTemplates"] = [{"metadata": {"name": "data"}, "spec": claim}]
    elif kind == "Deployment" and replicas == 1 and rng.random() < 0.4:
        shared, claim = storage(rng, name, nodes, 1, rng.choice(["ReadWriteOnce", "ReadWriteOncePod"]))
        owned.append(thing("PersistentVolumeClaim", "data", spec=claim))
        pieces.append({"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]})
    if rng.random() < 0.2:
        hard = rng.choice([{"pods": str(rng.randrange(2, 12))}, {"requests.cpu": str(rng.randrange(1, 9))}])
        owned.append(thing("ResourceQuota", "team", spec={"hard": hard}))
    objects, running = [*nodes, *shared, *context(name, owned)], neighbours(rng, name, nodes)
    manifest = workload(kind, "web", name, pieces, **spec)
    if is_update:
        return Case("update", objects, [*running, manifest], edited(rng, manifest), [], [])
    return Case("install", objects, running, manifest, [], [])
