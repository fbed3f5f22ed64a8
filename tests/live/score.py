#!/usr/bin/env -S python3 -B
"""Scores a podfate binary against what a real cluster did with each scenario, and against its words."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import images
import yaml
from images import Obj

HERE = Path(__file__).resolve().parent
UNDECIDABLE = ("host", "no")
ALARMS = ("fails", "fails-somewhere", "unschedulable")
FAULTS = ("missed", "false alarm", "needless unknown", "other stage", "other words")
# The cluster says nothing, or what it says is a matter of chance or only names the effect.
OWN_WORDS = {"claim-under-two-names", "id-outside-user-namespace", "memory-limit-too-low", "probe-port-undeclared"}


def write_archives(scenarios: Path, folder: Path) -> None:
    built_in = images.of_the_cluster((HERE / "applets.txt").read_text().split())
    for number, (name, image) in enumerate((built_in | yaml.safe_load(scenarios.read_text())["images"]).items()):
        (folder / f"{number}.tar").write_bytes(images.archive(name, image, images.elf()))


def ask(binary: Path, cluster: Path, archives: str, case: Obj) -> Obj:
    manifest = json.dumps({"apiVersion": "v1", "kind": "List", "items": case["objects"]})
    argv: list[str | Path] = [binary, "check", "-", "--complete", "--cluster", cluster, "-o", "json"]
    argv += ["--resolve-images=files", "--archive", archives, "--offline"]
    done = subprocess.run(argv, input=manifest, capture_output=True, text=True, check=False)
    if not done.stdout:
        sys.exit(f"{case['name']}: no verdict: {done.stderr}")
    return dict(json.loads(done.stdout)["workloads"][0])


def findings(workload: Obj) -> list[Obj]:
    return [finding for part in (workload, *workload["pools"]) for finding in part["findings"]]


def has_words(finding: Obj, real: Obj) -> bool:
    """Whether the cluster gave this reason and message. `…` stands for what differs from pod to pod."""
    pattern = ".*".join(re.escape(part.strip()) for part in finding["message"].split("…"))
    if finding["reason"] == "FailedPostStartHook":  # the event leaves the cause out, since it may hold secrets
        pattern = ""
    said = [(real["reason"], real["message"]), *(event.split(": ", 1) for event in real.get("events", []))]
    # The runtime quotes some messages once more.
    return finding["rule"] in OWN_WORDS or any(
        reason == finding["reason"] and any(re.search(pattern, it, re.S) for it in (text, text.replace('\\"', '"')))
        for reason, text in said
    )


def has_stage(workload: Obj, real: Obj) -> bool:
    """A workload that reaches no pool has no decision to name a stage."""
    if not workload["pools"]:
        return bool(real["stage"] == "scheduler" or real["reason"] == "NoPod")
    stage = str(workload["pools"][0]["stage"]).replace("api-server", "api")
    return stage == real["stage"] or any(finding["rule"] in OWN_WORDS for finding in findings(workload))


def grade(case: Obj, workload: Obj) -> str:
    real, is_alarm = case["observed"], workload["verdict"] in ALARMS
    if real["starts"]:
        needless = workload["verdict"] == "unknown" and case["decidable"] not in UNDECIDABLE
        return "false alarm" if is_alarm else "needless unknown" if needless else "passed"
    if case["decidable"] in UNDECIDABLE:
        return "undecidable"
    # A workload that makes no pod fails no run, so a warning is all that can catch it.
    if real["reason"] == "NoPod" and any(it["rule"] == "no-pod-to-place" for it in findings(workload)):
        return "caught"
    if not is_alarm:
        return "missed"
    if not has_stage(workload, real):
        return "other stage"
    errors = [finding for finding in findings(workload) if finding["severity"] == "error"]
    return "caught" if real["stage"] != "runtime" or any(has_words(it, real) for it in errors) else "other words"


def score(binary: Path, recording: Path, only: str, stages: list[str]) -> Counter[str]:
    cases = [json.loads(line) for line in (recording / "live.jsonl").read_text().splitlines()]
    cases = [case for case in cases if re.search(only, case["name"])]
    cases = [case for case in cases if not stages or case["observed"]["stage"] in ("none", *stages)]
    results: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as archives, ThreadPoolExecutor(2) as pool:
        write_archives(recording.resolve().parent / "scenarios.yaml", Path(archives))
        answers = pool.map(partial(ask, binary, recording / "cluster.yaml", archives), cases)
        for case, workload in zip(cases, answers, strict=True):
            result, real = grade(case, workload), case["observed"]
            results[result] += 1
            if result in FAULTS:
                print(f"{case['name']}: {result}\n  {real['stage']}: {real['reason'] or 'starts'}: {real['message']}")
                for it in findings(workload):
                    print(f"  {it['severity']} {it['rule']}: {it['reason']}: {it['message']}")
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("recordings", type=Path, nargs="+", help="folders with live.jsonl, beside a scenarios.yaml")
    parser.add_argument("--only", default="", help="a regular expression for the scenarios' names")
    parser.add_argument("--stage", action="append", default=[], help="count only this stage's failures; repeatable")
    args = parser.parse_args()
    is_faulty = False
    for recording in args.recordings:
        results = score(args.binary.resolve(), recording, args.only, args.stage)
        print(f"{recording}:", ", ".join(f"{count} {result}" for result, count in results.most_common()))
        is_faulty |= not results or any(results[fault] for fault in FAULTS)
    return int(is_faulty)


if __name__ == "__main__":
    sys.exit(main())
