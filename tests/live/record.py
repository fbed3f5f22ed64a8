"""Record what a real cluster does with each scenario of a YAML file.

    record.py SCENARIOS OUT [NAME-REGEX]

Writes OUT/live.jsonl, and keeps its rows for the scenarios that are not recorded now. README.md has the formats.
"""

import itertools
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from images import archive

Obj = dict[str, Any]
Failure = tuple[str, str, str]  # stage, reason, message
BATCH, STEADY, PATIENCE, DEADLINE = 36, 12, 45, 170  # scenarios at once; then seconds
CTR = ("ctr", "-n", "k8s.io")
ADMISSION = "admissionregistration.k8s.io/v1"
POLICY, BINDING = "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"
CLUSTER_SCOPED = {"Namespace", "PersistentVolume", "PriorityClass", "RuntimeClass", "StorageClass", POLICY, BINDING}
CLUSTER_SCOPED |= {"DeviceClass", "ResourceSlice", "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"}
RUNTIME_REASONS = {"CreateContainerError", "RunContainerError", "StartError", "Error", "OOMKilled"}
COMPLAINTS = {"Unhealthy", "FailedPostStartHook"}
STARTED: Failure = ("none", "", "")
SILENT: Failure = ("kubelet", "ContainerCreating", "stuck, and no event says why")


def run(*argv: str, stdin: bytes | None = None) -> bytes:
    return subprocess.run(argv, input=stdin, capture_output=True, check=True).stdout


def kubectl(*argv: str, objects: list[Obj]) -> None:
    run("kubectl", *argv, "-f", "-", stdin=json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}).encode())


def refusal(*argv: str, objects: list[Obj]) -> str:
    try:
        kubectl(*argv, objects=objects)
    except subprocess.CalledProcessError as error:
        return str(error.stderr.decode().strip())
    return ""


def get(kinds: str) -> list[Obj]:
    return list(json.loads(run("kubectl", "get", kinds, "-A", "-o", "json"))["items"])


def import_image(name: str, image: Obj) -> None:
    busybox = Path(os.environ["CLUSTER_DIR"], "bin/ip").read_bytes()
    platform = f"linux/{image.get('architecture', 'amd64')}"
    run(*CTR, "images", "import", "--platform", platform, "-", stdin=archive(name, image, busybox))


def policy_objects(name: str, policy: Obj, binding: Obj | None) -> list[Obj]:
    """A policy, by default on new pods, and its binding, which is always confined to the namespace `name`."""
    rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["pods"]}
    head = {"apiVersion": ADMISSION, "metadata": {"name": name}}
    made = [head | {"kind": POLICY, "spec": {"matchConstraints": {"resourceRules": [rule]}, **policy}}]
    if binding is None:
        return made
    match = binding.get("matchResources", {})
    selector = match.get("namespaceSelector", {})
    here = {"matchLabels": {**selector.get("matchLabels", {}), "kubernetes.io/metadata.name": name}}
    spec = {
        "policyName": name,
        "validationActions": ["Deny"],
        **binding,
        "matchResources": match | {"namespaceSelector": selector | here},
    }
    return [*made, head | {"kind": BINDING, "spec": spec}]


def placed(objects: list[Obj], namespace: str) -> list[Obj]:
    objects = [{"apiVersion": "v1", **o} for o in objects]
    return [
        o if o["kind"] in CLUSTER_SCOPED else o | {"metadata": o["metadata"] | {"namespace": namespace}}
        for o in objects
    ]


def expand(scenario: Obj) -> list[Obj]:
    """Every manifest of a scenario: its Namespace first and its workload last."""
    name, kind = scenario["name"], scenario.get("kind", "Deployment")
    container = {"name": "app", "image": "localhost/busybox:1", **scenario.get("container", {})}
    spec = {"terminationGracePeriodSeconds": 1, "containers": [container], **scenario.get("pod", {})}
    meta = {"labels": {"app": "app"}, **scenario.get("podMetadata", {})}
    workload: Obj = {"kind": kind, "metadata": {"name": scenario.get("workloadName", "app")}, "spec": spec}
    workload["metadata"] |= scenario.get("workloadMetadata", {})
    if kind == "Pod":
        workload["metadata"] |= meta
    else:
        selector = {} if kind == "Job" else {"selector": {"matchLabels": {"app": "app"}}}
        workload["apiVersion"] = "batch/v1" if kind == "Job" else "apps/v1"
        workload["spec"] = {**selector, "template": {"metadata": meta, "spec": spec}, **scenario.get("spec", {})}
    namespace = {"kind": "Namespace", "metadata": {"name": name, "labels": scenario.get("namespaceLabels", {})}}
    policy = policy_objects(name, scenario["policy"], scenario.get("binding", {})) if "policy" in scenario else []
    return placed([namespace, *scenario.get("objects", []), *policy, workload], name)


def made_first(objects: list[Obj]) -> list[Obj]:
    """What exists when the workload is made. Before a pre-install hook, Helm has made only lighter such hooks."""

    def weight(o: Obj) -> float:
        notes = o["metadata"].get("annotations", {})
        return (
            int(notes.get("helm.sh/hook-weight", 0)) if "pre-install" in notes.get("helm.sh/hook", "") else float("inf")
        )

    last = weight(objects[-1])
    return [o for o in objects[:-1] if last == float("inf") or o["kind"] == "Namespace" or weight(o) < last]


def already_there(scenario: Obj) -> list[Obj]:
    """The pods of `neighbours`, and the workload as `before` has it."""
    earlier = expand(scenario | scenario["before"])[-1:] if "before" in scenario else []
    return placed(scenario.get("neighbours", []), scenario["name"]) + earlier


def await_policies() -> None:
    """Policies take effect in the order of their making, so wait until a last one does."""
    rule = {
        "apiGroups": [""],
        "apiVersions": ["v1"],
        "operations": ["CREATE"],
        "resources": ["configmaps"],
        "resourceNames": ["canary"],
    }
    canary = policy_objects(
        "default", {"matchConstraints": {"resourceRules": [rule]}, "validations": [{"expression": "false"}]}, {}
    )
    trial = placed([{"kind": "ConfigMap", "metadata": {"name": "canary"}}], "default")
    kubectl("create", objects=canary)
    while POLICY not in refusal("create", "--dry-run=server", objects=trial):
        time.sleep(1)
    kubectl("delete", objects=canary)
    time.sleep(3)  # for the watch on their parameters


def as_stored(o: Obj) -> Obj:
    kept = {k: v for k, v in o["metadata"].items() if k in ("name", "namespace", "labels", "uid", "ownerReferences")}
    status = {"status": {"phase": o["status"]["phase"]}} if o["kind"] == "Pod" else {}
    return {"apiVersion": o["apiVersion"], "kind": o["kind"], "metadata": kept, "spec": o["spec"], **status}


def up(pod: Obj) -> bool:
    """Whether all containers and sidecars run, past any startup probe, and none has restarted."""
    states = pod["status"].get("containerStatuses", [])
    sidecars = {c["name"] for c in pod["spec"].get("initContainers", []) if c.get("restartPolicy")}
    if states:
        states = states + [s for s in pod["status"].get("initContainerStatuses", []) if s["name"] in sidecars]
    return bool(states) and all("running" in s["state"] and s.get("started") and not s["restartCount"] for s in states)


def start_earlier(earlier: dict[str, list[Obj]]) -> dict[str, list[Obj]]:
    """Starts what runs beforehand, and returns it as the API server has it, with its ReplicaSets and pods."""
    if not earlier:
        return {}
    kubectl("apply", objects=[o for objects in earlier.values() for o in objects])
    deadline = time.monotonic() + DEADLINE
    while True:
        time.sleep(3)
        found = get("deployments,replicasets,statefulsets,daemonsets,jobs,pods")
        running = {name: [o for o in found if o["metadata"]["namespace"] == name] for name in earlier}
        waiting = [
            name
            for name, objects in earlier.items()
            if sum(o["kind"] == "Pod" and up(o) for o in running[name])
            < sum(o["spec"].get("replicas", 1) for o in objects)
        ]
        if not waiting:
            return {name: [as_stored(o) for o in objects] for name, objects in running.items()}
        if time.monotonic() > deadline:
            sys.exit(f"what should run beforehand did not start: {waiting}")


def pod_failures(pod: Obj, events: list[Obj]) -> Iterator[Failure]:
    """Why a pod has not started, the most telling cause first."""
    meta, status = pod["metadata"], pod["status"]
    if status.get("reason"):
        yield "kubelet", status["reason"], status.get("message", "")
    if not pod["spec"].get("nodeName"):
        condition = (status.get("conditions") or [{}])[0]
        yield "scheduler", condition.get("reason", "Pending"), condition.get("message", "no scheduler took the pod")
    containers = status.get("initContainerStatuses", []) + status.get("containerStatuses", [])
    # Once a pod has failed, its sidecars are killed.
    for container in reversed(containers) if status["phase"] == "Failed" else containers:
        now = container["state"]
        for state in now.get("terminated"), container["lastState"].get("terminated"), now.get("waiting"):
            if not state or state.get("reason") in ("Completed", "ContainerCreating", "PodInitializing", None):
                continue
            reason, message = state["reason"].replace("ImagePullBackOff", "ErrImagePull"), state.get("message", "")
            if reason == "Error":  # a failed execve is only in the log
                logs = ("kubectl", "logs", "-n", meta["namespace"], meta["name"], container["name"], "--tail=1")
                message = subprocess.run(logs, capture_output=True, text=True, check=False).stdout.strip()
            reached_runtime = reason in RUNTIME_REASONS and "while marshaling" not in message
            yield "runtime" if reached_runtime else "kubelet", reason, message
    for event in events:
        if event["involvedObject"].get("uid") == meta["uid"] and "failed to sync" not in event["message"]:
            yield "runtime" if "rpc error" in event["message"] else "kubelet", event["reason"], event["message"]


def observe(workload: Obj, pods: list[Obj], events: list[Obj]) -> Failure:
    """STARTED means that every wanted replica is up."""
    wanted = workload["spec"].get("replicas", 1)
    if sum(map(up, pods)) >= wanted:
        return STARTED
    failures = (f for pod in pods if not up(pod) for f in pod_failures(pod, events))
    refusals = (("controller", e["reason"], e["message"]) for e in events if e["reason"] == "FailedCreate")
    nothing = SILENT if len(pods) >= wanted else ("controller", "NoPod", "no pod was made, and no event says why")
    return next(failures, None) or next(refusals, nothing)


def complaints(name: str, events: list[Obj]) -> list[str]:
    """What the kubelet said of a scenario's probes and hooks, which a pod's status does not show."""
    own = (e for e in events if e["metadata"]["namespace"] == name and e["reason"] in COMPLAINTS)
    return list({e["reason"]: f"{e['reason']}: {e['message']}" for e in own}.values())


def await_namespaces(names: set[str]) -> None:
    """No pod is admitted before its ServiceAccount exists and its quotas have been counted."""
    while names - {a["metadata"]["namespace"] for a in get("sa") if a["metadata"]["name"] == "default"} or any(
        not quota.get("status") for quota in get("quota")
    ):
        time.sleep(1)


def prepare(scenarios: list[Obj]) -> dict[str, Obj]:
    """Makes all but the workloads, and gives the further keys of each scenario's row."""
    more: dict[str, Obj] = {s["name"]: {} for s in scenarios}
    sound = [o for s in scenarios if not s.get("objectRefused") for o in made_first(expand(s))]
    if sound:  # Scenarios may share an object that belongs to no namespace.
        kubectl("create", objects=list({json.dumps(o): o for o in sound}.values()))
    for s in scenarios:
        if s.get("objectRefused"):
            more[s["name"]]["objectRefused"] = refusal("create", objects=made_first(expand(s)))
    await_namespaces(set(more))
    if any("policy" in s for s in scenarios):
        await_policies()
    for name, objects in start_earlier({s["name"]: old for s in scenarios if (old := already_there(s))}).items():
        more[name]["running"] = objects
    return more


def other_pods(scenario: Obj, running: list[Obj]) -> set[str]:
    """The uids of what ran beforehand, unless it is the workload with the template that it has now."""
    templates = [objects[-1]["spec"].get("template") for objects in (already_there(scenario), expand(scenario))]
    return set() if templates[0] and templates[0] == templates[1] else {o["metadata"]["uid"] for o in running}


def record(scenarios: list[Obj]) -> dict[str, Obj]:
    """What each scenario's row says of the cluster."""
    batch, more = {s["name"]: expand(s) for s in scenarios}, prepare(scenarios)
    others = {uid for s in scenarios if (running := more[s["name"]].get("running")) for uid in other_pods(s, running)}
    seen: dict[str, Failure] = {}
    for s in scenarios:
        if text := refusal("apply" if "before" in s else "create", objects=batch[s["name"]][-1:]):
            seen[s["name"]] = "api", "Forbidden" if "is forbidden" in text else "Invalid", text
    start = time.monotonic()
    since = {name: start for name in batch if name not in seen}  # when the answer last changed
    while since:
        time.sleep(4)
        pods, now = [p for p in get("pods") if p["metadata"]["uid"] not in others], time.monotonic()
        events = [e for e in reversed(get("events")) if e["type"] == "Warning"]
        for name in list(since):
            own = [[o for o in objects if o["metadata"]["namespace"] == name] for objects in (pods, events)]
            before, seen[name] = seen.get(name, SILENT), observe(batch[name][-1], *own)
            if before[:2] != seen[name][:2]:
                since[name] = now
            wait = 0 if seen[name] == STARTED else DEADLINE if seen[name] == SILENT else PATIENCE
            if now - start > DEADLINE or (now - start > wait and now - since[name] > STEADY):
                del since[name]
    events = get("events")
    observed = {
        name: {"starts": stage == "none", "stage": stage, "reason": reason, "message": message}
        | ({"events": said} if (said := complaints(name, events)) else {})
        for name, (stage, reason, message) in seen.items()
    }
    roots = [o for objects in batch.values() for o in objects if o["kind"] in CLUSTER_SCOPED]
    kubectl("delete", "--wait=false", "--ignore-not-found", objects=roots)
    deadline = time.monotonic() + PATIENCE
    while get("pods") and time.monotonic() < deadline:
        time.sleep(2)
    return {name: {"observed": observed[name]} | more[name] for name in batch}


def main(source: str, folder: str, only: str = "") -> None:
    plan, out = yaml.safe_load(Path(source).read_text()), Path(folder)
    out.mkdir(parents=True, exist_ok=True)
    for name, image in plan["images"].items():
        import_image(name, image)
    scenarios = [s for s in plan["scenarios"] if re.search(only, s["name"])]
    file = out / "live.jsonl"
    rows = {row["name"]: row for row in map(json.loads, file.read_text().splitlines())} if file.exists() else {}
    groups = [list(group) for _, group in itertools.groupby(scenarios, lambda s: s.get("batch"))]
    for chunk in (group[first : first + BATCH] for group in groups for first in range(0, len(group), BATCH)):
        seen = record(chunk)
        for s in chunk:
            name = s["name"]
            rows[name] = {"name": name, "objects": expand(s), **seen[name], "decidable": s["decidable"]}
            print(name, seen[name]["observed"]["stage"], seen[name]["observed"]["reason"], flush=True)
        lines = (json.dumps(rows[s["name"]]) + "\n" for s in plan["scenarios"] if s["name"] in rows)
        file.write_text("".join(lines).replace(os.environ["CLUSTER_DIR"], "/var/lib"))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except subprocess.CalledProcessError as failure:
        sys.exit(f"{failure}\n{failure.stderr.decode()}")
