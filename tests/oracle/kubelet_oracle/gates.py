"""Starts a real kubelet with each setting of each feature gate, and compares that with what podfate says."""

import json
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import binaries
from .util import log

Settings = dict[str, bool]

_TABLE = Path(__file__).resolve().parents[3] / "policies/rules/src/model/versions/gate_table.rs"
_POD = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "spec": {"containers": []}}
# The kubelet checks this after its gates, so it exits before it touches the host.
_LATER_FAULT = "maxPods (--max-pods) -1 must not be a negative number"


def _predict(podfate: Path, version: str, trials: list[Settings]) -> list[str]:
    """For each trial, podfate's message if it says that the kubelet stops."""
    node = {"status": {"nodeInfo": {"kubeletVersion": version}}}
    pools = [
        {
            "apiVersion": "podfate.dev/v1alpha1",
            "kind": "NodePool",
            "metadata": {"name": f"{number:04}"},
            "spec": {"node": node, "kubelet": {"featureGates": settings}},
        }
        for number, settings in enumerate(trials)
    ]
    with tempfile.NamedTemporaryFile("w", suffix=".json") as cluster:
        json.dump({"apiVersion": "v1", "kind": "List", "items": pools}, cluster)
        cluster.flush()
        argv: list[str | Path] = [podfate, "check", "-", "--cluster", cluster.name, "-o", "json"]
        report = json.loads(subprocess.run(argv, input=json.dumps(_POD), capture_output=True, text=True).stdout)
    messages = (next((it["message"] for it in pool["findings"]), "") for pool in report["pools"])
    return [message.removeprefix(f"kubelet {version}: ") for message in messages]


def _start(kubelet: Path, settings: Settings) -> str:
    config = {"apiVersion": "kubelet.config.k8s.io/v1beta1", "kind": "KubeletConfiguration", "maxPods": -1}
    with tempfile.NamedTemporaryFile("w") as file:
        json.dump(config | {"featureGates": settings}, file)
        file.flush()
        argv: list[str | Path] = ["unshare", "--net", kubelet, "--config", file.name]
        return subprocess.run(argv, capture_output=True, text=True, timeout=120).stderr


def compare(podfate: Path, version: str, every: int) -> bool:
    """Each refusal takes a start of its own, so only one in `every` is tried. What is accepted is tried in two."""
    kubelet = binaries.install(version) / "kubelet"
    names = sorted(set(re.findall(r"^ +(\w+): \d\d ", _TABLE.read_text(), re.M)) | binaries.settable_gates(kubelet))
    trials = [{name: on} for name in names for on in (True, False)]
    predicted = list(zip(trials, _predict(podfate, version, trials), strict=True))
    expected = [(settings, message) for settings, message in predicted if message][::every]
    refusals = len(expected)
    accepted = [pair for settings, message in predicted if not message for pair in settings.items()]
    expected += [({name: on for name, on in accepted if on == value}, _LATER_FAULT) for value in (True, False)]
    with ThreadPoolExecutor(2) as pool:
        said = list(pool.map(lambda trial: _start(kubelet, trial[0]), expected))
    faults = [(message, text) for (_, message), text in zip(expected, said, strict=True) if message not in text]
    for message, text in faults:
        log(f"podfate expects: {message}\n  the kubelet says: {text[-400:]}")
    log(f"kubelet {version}: {refusals} refused and {len(accepted)} accepted settings, {len(faults)} differ")
    return not faults
