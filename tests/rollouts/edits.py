"""Draws updates that only the API server judges: of claims, ConfigMaps, Secrets, CronJobs, Jobs, Pods and sets."""

from random import Random

from apidiff.workloads import Json, context, copy, thing

from .cases import Case, fleet, workload


def claim(rng: Random, name: str) -> tuple[list[Json], Json, list[Json]]:
    """The objects beside it, the first version, and the edits to choose from."""
    need = {"accessModes": ["ReadWriteOnce"], "storageClassName": name}
    source = {"capacity": {"storage": "5Gi"}, "csi": {"driver": "example.com", "volumeHandle": "v"}}
    settings = {"provisioner": "example.com", "allowVolumeExpansion": rng.random() < 0.5}
    beside = [
        thing("StorageClass", name, "storage.k8s.io/v1", **settings),
        thing("PersistentVolume", name, spec=need | source),
    ]
    sizes = [{"resources": {"requests": {"storage": size}}} for size in ("5Gi", "5120Mi", "2Gi", "8Gi")]
    others = [{"accessModes": ["ReadWriteMany"]}, {"storageClassName": "other"}, {"volumeMode": "Filesystem"}]
    others += [{"volumeMode": "Block"}, {"selector": {"matchLabels": {"a": "b"}}}]
    return beside, thing("PersistentVolumeClaim", "data", spec=need | sizes[0]), [{"spec": it} for it in sizes + others]


def data(rng: Random, _: str) -> tuple[list[Json], Json, list[Json]]:
    kind = rng.choice(["ConfigMap", "Secret"])
    edits: list[Json] = [{"data": {"a": "Yg=="}}, {"data": {"b": "YQ=="}}, {"immutable": False}, {"immutable": True}]
    if kind == "Secret":
        edits += [
            {"type": "Opaque"},
            {"type": "example.com/token"},
            {"stringData": {"a": "a"}},
            {"stringData": {"a": "b"}},
        ]
    return [], thing(kind, "settings", data={"a": "YQ=="}, immutable=rng.random() < 0.7), edits


def of_pod(rng: Random) -> Json:
    container: Json = rng.choice(
        [
            {"image": "example.com/web:2"},
            {"args": ["a"]},
            {"imagePullPolicy": "IfNotPresent"},
            {"imagePullPolicy": "Always"},
            {"env": []},
            {"resources": {}},
            {"securityContext": {"privileged": False}},
            {"stdin": False},
            {"resources": {"limits": {"memory": "1Gi"}}},
        ]
    )
    pod = [{"dnsPolicy": "ClusterFirst"}, {"nodeSelector": {"kubernetes.io/os": "linux"}}, {"hostNetwork": False}]
    pod += [
        {"securityContext": {}},
        {"tolerations": [{"key": "a", "operator": "Exists"}]},
        {"schedulerName": "default-scheduler"},
    ]
    return rng.choice([{"containers": [{"name": "app", "image": "example.com/web:1"} | container]}] * 6 + pod)


def job(rng: Random, name: str) -> tuple[list[Json], Json, list[Json]]:
    start: Json = rng.choice([{}, {"suspend": True}, {"parallelism": 2}, {"completions": 1, "parallelism": 1}])
    start = rng.choice([start] * 4 + [{"completionMode": "Indexed", "completions": 2, "parallelism": 2}])
    first = workload("Job", "web", name, [], **start)
    edits: list[Json] = [{"template": {"spec": of_pod(rng)}} for _ in range(8)]
    edits += [
        {"completions": 1},
        {"completions": 3, "parallelism": 3},
        {"parallelism": 1},
        {"completionMode": "NonIndexed"},
    ]
    edits += [{"managedBy": "example.com/queue"}, {"template": {"metadata": {"annotations": {"a": "b"}}}}]
    if rng.random() < 0.7:
        return [], first, [{"spec": edit} for edit in edits]
    spec = {"schedule": "0 0 1 1 *", "jobTemplate": {"spec": first["spec"]}}
    return [], thing("CronJob", "web", "batch/v1", spec=spec), [{"spec": {"jobTemplate": {"spec": it}}} for it in edits]


def pod(rng: Random, name: str) -> tuple[list[Json], Json, list[Json]]:
    first = thing("Pod", "web", **workload("Deployment", "web", name, [])["spec"]["template"])
    return [], first, [{"spec": of_pod(rng)}]


def stateful_set(rng: Random, name: str) -> tuple[list[Json], Json, list[Json]]:
    need = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    template = {"metadata": {"name": "data"}, "spec": need}
    first = workload("StatefulSet", "web", name, [], serviceName="web", replicas=0, volumeClaimTemplates=[template])
    typed = {"apiVersion": "v1", "kind": "PersistentVolumeClaim"}
    templates = [[template | typed], [], [template, template | {"metadata": {"name": "logs"}}]]
    templates += [[template | {"metadata": {"name": "data", "annotations": {"a": "b"}}}]]
    templates += [[template | {"spec": need | {"storageClassName": rng.choice(["", "fast"])}}]]
    edits: list[Json] = [{"volumeClaimTemplates": each} for each in templates]
    edits += [{"revisionHistoryLimit": 10}, {"revisionHistoryLimit": 3}, {"ordinals": {"start": 1}}]
    return [], first, [{"spec": edit} for edit in edits]


def overlaid(old: Json, edit: Json) -> Json:
    if isinstance(old, dict) and isinstance(edit, dict):
        return old | {key: overlaid(old.get(key), value) for key, value in edit.items()}
    return edit


def draw(rng: Random, name: str) -> Case:
    beside, first, edits = rng.choice([claim, claim, data, job, job, pod, stateful_set])(rng, name)
    first["metadata"]["namespace"] = name
    # The first node has no taint.
    objects = [*fleet(rng, name)[:1], *beside, *context(name, [])]
    return Case("edit", objects, [first], copy(overlaid(first, rng.choice(edits))), [], [])
