"""Real controllers and a real scheduler over simulated nodes, on which every bound pod is ready at once."""

import contextlib
import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from apidiff.server import Server, collection
from apidiff.workloads import Json

from .cases import Case

CONTROLLERS = "deployment,replicaset,statefulset,daemonset,job,resourcequota,persistentvolume-binder"
MADE = [f"/apis/apps/v1/namespaces/{{}}/{kind}s" for kind in ("deployment", "statefulset", "daemonset", "replicaset")]
MADE += ["/apis/batch/v1/namespaces/{}/jobs", "/api/v1/namespaces/{}/pods"]
QUIET = 7  # seconds without a change, after which a rollout counts as hung
UP = {"starts": True, "stage": "none", "message": ""}


@contextlib.contextmanager
def controlled(api: Server, cache: Path, version: str) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cluster = {"server": "https://127.0.0.1:6443", "certificate-authority": str(api.certificate)}
        config = {
            "clusters": [{"name": "c", "cluster": cluster}],
            "users": [{"name": "u", "user": {"token": api.token}}],
        }
        config["contexts"] = [{"name": "x", "context": {"cluster": "c", "user": "u"}}]
        (home / "config").write_text(
            json.dumps(config | {"apiVersion": "v1", "kind": "Config", "current-context": "x"})
        )
        (home / "scheduler").write_text(
            json.dumps(
                {
                    "apiVersion": "kubescheduler.config.k8s.io/v1",
                    "kind": "KubeSchedulerConfiguration",
                    "clientConnection": {"kubeconfig": "config", "qps": 500, "burst": 500},
                    "leaderElection": {"leaderElect": False},
                    "podInitialBackoffSeconds": 1,
                    "podMaxBackoffSeconds": 1,
                }
            )
        )
        commands = {
            "kube-scheduler": "--config=scheduler",
            "kube-controller-manager": f"--kubeconfig=config --leader-elect=false --controllers={CONTROLLERS}"
            " --kube-api-qps=500 --kube-api-burst=500 --pvclaimbinder-sync-period=1s",
        }
        log = stack.enter_context((home / "log").open("w"))
        for binary, flags in commands.items():
            argv = [str(cache / f"kubernetes-server-{version}/bin/{binary}"), "--secure-port=0", *flags.split()]
            daemon = subprocess.Popen(argv, cwd=home, stdout=log, stderr=log)
            stack.callback(daemon.wait)
            stack.callback(daemon.kill)
        yield


def address(obj: Json) -> str:
    return f"{collection(obj)}/{obj['metadata']['name']}"


def apply(api: Server, obj: Json) -> Json:
    return api.call("PATCH", f"{address(obj)}?fieldManager=release&force=true", obj, "application/apply-patch+yaml")


def run_pods(api: Server, namespace: str) -> list[Json]:
    """The kubelets' part."""
    pods = api.call("GET", f"/api/v1/namespaces/{namespace}/pods")["items"]
    for pod in pods:
        if pod["spec"].get("nodeName") and pod["status"]["phase"] == "Pending":
            ready = {"type": "Ready", "status": "True", "lastTransitionTime": "2026-01-01T00:00:00Z"}
            path = f"/api/v1/namespaces/{namespace}/pods/{pod['metadata']['name']}/status"
            api.call("PUT", path, pod | {"status": {"phase": "Running", "conditions": [ready]}})
    return list(pods)


def is_up(stored: Json) -> bool:
    status, spec = stored["status"], stored["spec"]
    if stored["kind"] == "Job":
        return bool(status.get("ready"))
    counts = ["replicas", "updatedReplicas", "readyReplicas"]
    if stored["kind"] == "DaemonSet":
        counts = ["desiredNumberScheduled", "updatedNumberScheduled", "numberReady"]
    wanted = spec.get("replicas", status.get("desiredNumberScheduled"))
    is_current = status.get("observedGeneration") == stored["metadata"]["generation"]
    return bool(wanted) and is_current and all(status.get(count) == wanted for count in counts)


def obstacle(api: Server, namespace: str, pods: list[Json]) -> Json:
    """Why a rollout hangs, or None if the cluster does not say."""
    for condition in (it for pod in pods for it in pod["status"].get("conditions", [])):
        if condition.get("reason") == "Unschedulable":
            return {"starts": False, "stage": "scheduler", "message": condition["message"].split(" no new claims")[0]}
    for event in reversed(api.call("GET", f"/api/v1/namespaces/{namespace}/events")["items"]):
        if event["reason"] == "FailedCreate" and "exceeded quota" in event["message"]:
            return {"starts": False, "stage": "controller", "message": event["message"]}
    return None


def refusal_of(api: Server, obj: Json) -> Json:
    """Applies an object. None if the API server takes it."""
    if (reply := apply(api, obj))["kind"] != "Status":
        return None
    fields = sorted({cause["field"] for cause in reply.get("details", {}).get("causes", [])})
    return {"starts": False, "stage": "api-server", "message": reply["message"], "fields": fields}


def edit(api: Server, first: Json, second: Json) -> Json:
    if refusal_of(api, first):
        return None
    while first["kind"] == "PersistentVolumeClaim" and api.call("GET", address(first))["status"]["phase"] != "Bound":
        time.sleep(0.1)
    time.sleep(0.3)  # for the plugins' caches
    return refusal_of(api, second) or UP


def create(api: Server, obj: Json) -> None:
    if (stored := api.call("POST", collection(obj), obj))["kind"] == "Status":
        raise SystemExit(f"rollouts: cannot create {address(obj)}: {stored['message']}")
    if obj["kind"] == "Node":  # A new node is tainted until its controller has seen it.
        api.call("PUT", address(obj), stored | {"spec": obj["spec"]})
    while obj["kind"] == "ResourceQuota" and not api.call("GET", address(obj))["status"].get("used"):
        time.sleep(0.1)


def roll_out(api: Server, workload: Json, spare: list[Json], quiet: float = QUIET) -> Json:
    """Applies a workload, and waits for it. Whenever a pod finds no place, one of the `spare` nodes is added."""
    namespace = workload["metadata"]["namespace"]
    if refusal := refusal_of(api, workload):
        return refusal
    seen, since = None, time.monotonic()
    while time.monotonic() - since < quiet:
        time.sleep(0.15)
        pods, stored = run_pods(api, namespace), api.call("GET", address(workload))
        if is_up(stored) and all(pod["status"]["phase"] == "Running" for pod in pods):
            return UP
        if (state := [stored["status"], [(pod["metadata"]["uid"], pod["status"]["phase"]) for pod in pods]]) != seen:
            seen, since = state, time.monotonic()
        elif spare and time.monotonic() - since > 1 and (obstacle(api, namespace, pods) or UP)["stage"] == "scheduler":
            create(api, spare.pop(0))
            since = time.monotonic()
    return obstacle(api, namespace, pods)


def observe(api: Server, case: Case) -> Json:
    """None if what should run already does not, or if nothing tells why the workload is not up."""
    try:
        for obj in case.objects:
            create(api, obj)
        if case.topic == "edit":
            return edit(api, case.running[0], case.manifest)
        spare = list(case.spare)
        are_up = all(roll_out(api, each, spare, QUIET / 3) == UP for each in case.running)
        return roll_out(api, case.manifest, spare) if are_up else None
    finally:
        clear(api, case.manifest["metadata"]["namespace"])


def clear(api: Server, namespace: str) -> None:
    """A controller may make a child again while its owner goes, so this repeats until nothing is left."""
    paths = [*(path.format(namespace) for path in MADE), "/api/v1/nodes"]
    while any(not it["metadata"].get("deletionTimestamp") for path in paths for it in api.call("GET", path)["items"]):
        for path in paths:
            api.call("DELETE", f"{path}?propagationPolicy=Background&gracePeriodSeconds=0")
        time.sleep(0.4)
