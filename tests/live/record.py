"""Record what a real cluster does with each scenario of a YAML file.

    record.py SCENARIOS OUT [NAME-REGEX]

Writes OUT/live.jsonl, and keeps its rows for the scenarios that are not recorded now. README.md has the formats.
"""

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
CLUSTER_SCOPED = {"Namespace", "PersistentVolume", "PriorityClass", "RuntimeClass", "StorageClass"}
RUNTIME_REASONS = {"CreateContainerError", "RunContainerError", "StartError", "Error", "OOMKilled"}
COMPLAINTS = {"Unhealthy", "FailedPostStartHook"}
STARTED: Failure = ("none", "", "")
SILENT: Failure = ("kubelet", "ContainerCreating", "stuck, and no event says why")


def run(*argv: str, stdin: bytes | None = None) -> bytes:
    return subprocess.run(argv, input=stdin, capture_output=True, check=True).stdout


def kubectl(*argv: str, objects: list[Obj]) -> None:
    run("kubectl", *argv, "-f", "-", stdin=json.dumps({"apiVersion": "v1", "kind": "List", "items": objects}).encode())


def get(kinds: str) -> list[Obj]:
    return list(json.loads(run("kubectl", "get", kinds, "-A", "-o", "json"))["items"])


def import_image(name: str, image: Obj) -> None:
    busybox = Path(os.environ["CLUSTER_DIR"], "bin/ip").read_bytes()
    platform = f"linux/{image.get('architecture', 'amd64')}"
    run(*CTR, "images", "import", "--platform", platform, "-", stdin=archive(name, image, busybox))


def expand(scenario: Obj) -> list[Obj]:
    """Every manifest of a scenario: its Namespace first and its workload last."""
    name, kind = scenario["name"], scenario.get("kind", "Deployment")
    container = {"name": "app", "image": "localhost/busybox:1", **scenario.get("container", {})}
    spec = {"terminationGracePeriodSeconds": 1, "containers": [container], **scenario.get("pod", {})}
    meta = {"labels": {"app": "app"}, **scenario.get("podMetadata", {})}
    workload: Obj = {"kind": kind, "metadata": {"name": scenario.get("workloadName", "app")}, "spec": spec}
    if kind == "Pod":
        workload["metadata"] |= meta
    else:
        selector = {} if kind == "Job" else {"selector": {"matchLabels": {"app": "app"}}}
        workload["apiVersion"] = "batch/v1" if kind == "Job" else "apps/v1"
        workload["spec"] = {**selector, "template": {"metadata": meta, "spec": spec}, **scenario.get("spec", {})}
    namespace = {"kind": "Namespace", "metadata": {"name": name, "labels": scenario.get("namespaceLabels", {})}}
    home = {"namespace": name}
    objects = [{"apiVersion": "v1", **o} for o in (namespace, *scenario.get("objects", []), workload)]
    return [o if o["kind"] in CLUSTER_SCOPED else o | {"metadata": o["metadata"] | home} for o in objects]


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
    """STARTED means that every wanted replica runs all its containers, and none has restarted."""

    def up(pod: Obj) -> bool:
        states = pod["status"].get("containerStatuses", [])
        sidecars = {c["name"] for c in pod["spec"].get("initContainers", []) if c.get("restartPolicy")}
        if states:
            states = states + [s for s in pod["status"].get("initContainerStatuses", []) if s["name"] in sidecars]
        return bool(states) and all("running" in s["state"] and not s["restartCount"] for s in states)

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


def record(batch: dict[str, list[Obj]]) -> dict[str, Obj]:
    kubectl("create", objects=[o for objects in batch.values() for o in objects[:-1]])
    await_namespaces(set(batch))
    seen: dict[str, Failure] = {}
    for name, objects in batch.items():
        try:
            kubectl("create", objects=objects[-1:])
        except subprocess.CalledProcessError as error:
            text = error.stderr.decode().strip()
            seen[name] = "api", "Forbidden" if "is forbidden" in text else "Invalid", text
    start = time.monotonic()
    since = {name: start for name in batch if name not in seen}  # when the answer last changed
    while since:
        time.sleep(4)
        pods, now = get("pods"), time.monotonic()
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
    kubectl("delete", "--wait=false", objects=roots)
    deadline = time.monotonic() + PATIENCE
    while get("pods") and time.monotonic() < deadline:
        time.sleep(2)
    return observed


def main(source: str, folder: str, only: str = "") -> None:
    plan, out = yaml.safe_load(Path(source).read_text()), Path(folder)
    out.mkdir(parents=True, exist_ok=True)
    for name, image in plan["images"].items():
        import_image(name, image)
    scenarios = [s for s in plan["scenarios"] if re.search(only, s["name"])]
    file = out / "live.jsonl"
    rows = {row["name"]: row for row in map(json.loads, file.read_text().splitlines())} if file.exists() else {}
    for first in range(0, len(scenarios), BATCH):
        chunk = scenarios[first : first + BATCH]
        seen = record({s["name"]: expand(s) for s in chunk})
        for s in chunk:
            name = s["name"]
            rows[name] = {"name": name, "objects": expand(s), "observed": seen[name], "decidable": s["decidable"]}
            print(name, seen[name]["stage"], seen[name]["reason"], flush=True)
        lines = (json.dumps(rows[s["name"]]) + "\n" for s in plan["scenarios"] if s["name"] in rows)
        file.write_text("".join(lines).replace(os.environ["CLUSTER_DIR"], "/var/lib"))


if __name__ == "__main__":
    main(*sys.argv[1:])
