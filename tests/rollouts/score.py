"""Compares podfate's verdict on a release with what the cluster did."""

import json
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from apidiff.server import VERSION
from apidiff.workloads import Json, thing

ALARMS = ("fails", "fails-somewhere", "unschedulable")


def cluster_of(case: Json) -> list[Json]:
    """Pools that grow stand in for their nodes."""
    pools = case.get("pools", [])
    plane = thing("ControlPlane", "cluster", "podfate.dev/v1alpha1", spec={"version": case.get("version", VERSION)})
    return [plane, *pools, *(each for each in case["objects"] if not pools or each["kind"] != "Node"), *case["running"]]


def answer(binary: Path, case: Json) -> tuple[str, list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "cluster.json").write_text("\n".join(map(json.dumps, cluster_of(case))))
        Path(folder, "release.json").write_text(json.dumps(case["manifest"]))
        argv = [str(binary), "check", "release.json", "--cluster", "cluster.json", "--allow-empty", "-o", "json"]
        argv += [] if case.get("pools") else ["--complete"]
        done = subprocess.run(argv, cwd=folder, capture_output=True, text=True, check=False)
    workloads = json.loads(done.stdout)["workloads"] if done.stdout else []
    if not workloads and done.returncode == 0 and case["topic"] == "edit":  # It makes no pod, and is sound.
        return "runs", []
    if len(workloads) != 1:
        raise SystemExit(f"{case['name']}: no verdict: {done.stderr}")
    findings = (finding for part in (workloads[0], *workloads[0]["pools"]) for finding in part["findings"])
    return workloads[0]["verdict"], sorted({f"{it['severity']} {it['rule']}: {it['message']}" for it in findings})


def grade(case: Json, verdict: str) -> str:
    if case["observed"]["starts"]:
        return "false alarm" if verdict in ALARMS else "unknown" if verdict == "unknown" else "passed"
    return "caught" if verdict in ALARMS else "missed"


def score(binary: Path, cases: list[Json], need: float, show: int) -> bool:
    rows: dict[str, Counter[str]] = defaultdict(Counter)
    total: Counter[str] = Counter()
    for case in cases:
        verdict, said = answer(binary, case)
        result, real = grade(case, verdict), case["observed"]
        rows[f"{case['topic']}, {'starts' if real['starts'] else 'stopped by ' + real['stage']}"][result] += 1
        total[result] += 1
        if result not in ("caught", "passed") and total[result] <= show:
            print(f"{case['name']}: {result}\n  cluster: {real['message'] or 'starts'}\n  podfate: {verdict} {said}")
    for name, counts in sorted(rows.items()):
        print(f"{name:34}", ", ".join(f"{count} {result}" for result, count in sorted(counts.items())))
    failures = total["caught"] + total["missed"]
    sound = total.total() - failures
    print(
        f"caught {total['caught']} of {failures} failures; of {sound} that start,",
        f"{total['false alarm']} false alarms and {total['unknown']} unknown",
    )
    return not total["false alarm"] and total["unknown"] <= sound / 20 and total["caught"] >= need * failures
