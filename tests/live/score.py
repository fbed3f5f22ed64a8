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
ALARMS = ("fails", "fails-somewhere", "unschedulable")
AGREEMENTS = ("caught", "passed")
# The result of a workload that did not start, by a verdict that is no alarm.
MISSES = {"runs": "silent pass", "degraded": "warned", "unknown": "unknown"}
# Fewer words than these could stand in any message.
FEWEST_WORDS = 3


def write_archives(scenarios: Path, folder: Path) -> None:
    built_in = images.of_the_cluster((HERE / "applets.txt").read_text().split())
    for number, (name, image) in enumerate((built_in | yaml.safe_load(scenarios.read_text())["images"]).items()):
        (folder / f"{number}.tar").write_bytes(images.archive(name, image, images.elf()))


def ask(binary: Path, cluster: Path, archives: str, case: Obj) -> Obj:
    manifest = json.dumps({"apiVersion": "v1", "kind": "List", "items": case["objects"]})
    argv: list[str | Path] = [binary, "check", "-", "--complete", "--cluster", cluster, "-o", "json"]
    argv += ["--resolve-images=files", "--archive", archives, "--offline"]
    with tempfile.NamedTemporaryFile("w", suffix=".json") as running:
        if "running" in case:
            json.dump({"apiVersion": "v1", "kind": "List", "items": case["running"]}, running)
            running.flush()
            argv += ["--cluster", running.name]
        done = subprocess.run(argv, input=manifest, capture_output=True, text=True, check=False)
    if not done.stdout:
        sys.exit(f"{case['name']}: no verdict: {done.stderr}")
    return dict(json.loads(done.stdout)["workloads"][0])


def findings(workload: Obj) -> list[Obj]:
    return [finding for part in (workload, *workload["pools"]) for finding in part["findings"]]


def quotes(message: str, text: str) -> bool:
    """Whether podfate's message is a quotation of the cluster's text, where `…` marks what it leaves out."""
    parts, rest = [part.strip() for part in message.split("…")], text
    for part in filter(None, parts):
        _, found, rest = rest.partition(part)
        if not found:
            return False
    return len(" ".join(parts).split()) >= FEWEST_WORDS


def has_words(finding: Obj, real: Obj) -> bool:
    """Whether the pod's status or one of its events has the finding's reason and message."""
    said = [(real["reason"], real["message"]), *(event.split(": ", 1) for event in real.get("events", []))]
    # The runtime escapes the quotes of some messages once more.
    texts = [form for reason, text in said if reason == finding["reason"] for form in (text, text.replace('\\"', '"'))]
    return any(quotes(finding["message"], text) for text in texts)


def stage_of(workload: Obj) -> str:
    """Who stops the pod, in the recording's words. A workload that reaches no pool is stopped by the scheduler."""
    return str(workload["pools"][0]["stage"]).replace("api-server", "api") if workload["pools"] else "scheduler"


def grade(real: Obj, workload: Obj) -> str:
    verdict = workload["verdict"]
    if real["starts"]:
        return "false alarm" if verdict in ALARMS else "needless unknown" if verdict == "unknown" else "passed"
    if verdict not in ALARMS:
        return MISSES[verdict]
    if stage_of(workload) != real["stage"]:
        return "other stage"
    errors = [finding for finding in findings(workload) if finding["severity"] == "error"]
    return "caught" if real["stage"] != "runtime" or any(has_words(it, real) for it in errors) else "other words"


def grade_case(case: Obj, workload: Obj) -> str:
    """As `grade`, and podfate must say that an object is refused if, and only if, one was."""
    says_refused = any(finding["rule"] == "object-refused" for finding in findings(workload))
    return grade(case["observed"], workload) if says_refused == bool(case.get("objectRefused")) else "other object"


def known_differences(recording: Path) -> dict[str, str]:
    """The result that is listed for each case of this recording that is known to differ."""
    file, name = recording.resolve().parent / "differences.yaml", recording.resolve().name
    listed = yaml.safe_load(file.read_text()) if file.exists() else {}
    return {case: entry["result"] for case, entry in listed.items() if name in entry.get("only", [name])}


def print_fault(case: Obj, workload: Obj, result: str, listed: str | None) -> None:
    real = case["observed"]
    print(f"{case['name']}: {result}" + (f", but differences.yaml says {listed}" if listed else ""))
    print(f"  {real['stage']}: {real['reason'] or 'starts'}: {real['message']}")
    for it in findings(workload):
        print(f"  {it['severity']} {it['rule']}: {it['reason']}: {it['message']}")


def print_summary(recording: Path, cases: list[Obj], results: dict[str, str], known: int) -> None:
    counts, sound = Counter(results.values()), sum(case["observed"]["starts"] for case in cases)
    print(f"{recording}: caught {counts['caught']} of {len(cases) - sound}, passed {counts['passed']} of {sound}")
    print(f"  {known} known differences, {counts['silent pass']} silent passes")
    for result in sorted(counts.keys() - AGREEMENTS):
        print(f"  {counts[result]} {result}:", ", ".join(name for name in results if results[name] == result))


def score(binary: Path, recording: Path, only: str, stages: list[str]) -> bool:
    """Whether there are cases, and each agrees or differs as listed."""
    cases = [json.loads(line) for line in (recording / "live.jsonl").read_text().splitlines()]
    listed = known_differences(recording)
    stale = sorted(listed.keys() - {case["name"] for case in cases})
    for name in stale:
        print(f"{name}: differences.yaml lists it, and {recording} has no such case")
    cases = [case for case in cases if re.search(only, case["name"])]
    cases = [case for case in cases if not stages or case["observed"]["stage"] in ("none", *stages)]
    results: dict[str, str] = {}
    known = faults = 0
    with tempfile.TemporaryDirectory() as archives, ThreadPoolExecutor(2) as pool:
        write_archives(recording.resolve().parent / "scenarios.yaml", Path(archives))
        answers = pool.map(partial(ask, binary, recording / "cluster.yaml", archives), cases)
        for case, workload in zip(cases, answers, strict=True):
            name = case["name"]
            result = results[name] = grade_case(case, workload)
            if result not in AGREEMENTS and result == listed.get(name):
                known += 1
            elif result not in AGREEMENTS or name in listed:
                faults += 1
                print_fault(case, workload, result, listed.get(name))
    print_summary(recording, cases, results, known)
    return bool(cases) and not faults and not stale


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("recordings", type=Path, nargs="+", help="folders with live.jsonl, beside a scenarios.yaml")
    parser.add_argument("--only", default="", help="a regular expression for the scenarios' names")
    parser.add_argument("--stage", action="append", default=[], help="count only this stage's failures; repeatable")
    args = parser.parse_args()
    passes = [score(args.binary.resolve(), recording, args.only, args.stage) for recording in args.recordings]
    return int(not all(passes))


if __name__ == "__main__":
    sys.exit(main())
