#!/usr/bin/env -S python3 -B
"""Inside the test cluster: compare.py PODFATE CONFTEST RECORDING. Counts the failures that each tool catches."""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import jsonschema
import record
import score
import yaml
from images import Obj

REGO = score.HERE.parent / "bench/rego"
Refuses = Callable[[Obj], bool]


def dry_run(cases: list[Obj]) -> Refuses:
    """The namespace's policy and every other object exist, so the server knows all that it could."""
    record.kubectl("create", objects=[it for case in cases for it in case["objects"][:-1]])
    record.await_namespaces({case["name"] for case in cases})

    def refuses(case: Obj) -> bool:
        try:
            record.kubectl("apply", "--dry-run=server", objects=case["objects"][-1:])
        except subprocess.CalledProcessError:
            return True
        return False

    return refuses


def schema_check() -> Refuses:
    """Against the server's own OpenAPI, and strict about unknown fields."""
    definitions = json.loads(record.run("kubectl", "get", "--raw", "/openapi/v2"))["definitions"]
    names = {}
    for name, schema in definitions.items():
        if "properties" in schema:
            schema["additionalProperties"] = False
        if name.endswith((".IntOrString", ".Quantity")):
            schema["type"] = ["string", "number"]
        for it in schema.get("x-kubernetes-group-version-kind", []):
            names[f"{it['group']}/{it['version']}".lstrip("/"), it["kind"]] = name

    def is_valid(manifest: Obj) -> bool:
        name = names[manifest["apiVersion"], manifest["kind"]]
        schema = {"$ref": f"#/definitions/{name}", "definitions": definitions}
        return bool(jsonschema.Draft4Validator(schema).is_valid(manifest))

    if is_valid({"apiVersion": "v1", "kind": "Pod", "spec": {"containers": [], "hostuser": False}}):
        sys.exit("the schema check passes a misspelt field")
    return lambda case: not all(map(is_valid, case["objects"]))


def conftest(program: str, cluster: Path, folder: Path) -> Refuses:
    """With the benchmark's six rules, which read a template and a pool with its facts."""
    objects = {it["kind"]: it for it in yaml.safe_load_all(cluster.read_text()) if it}
    pool = objects["NodePool"]
    pool["spec"]["facts"] = objects["NodeFacts"]["spec"]
    pool["spec"]["kubelet"].setdefault("allowedUnsafeSysctls", [])
    pool["spec"]["node"]["spec"] = {"taints": []}
    (folder / "pools.json").write_text(json.dumps({"pools": [pool]}))

    def refuses(case: Obj) -> bool:
        workload = case["objects"][-1]
        if workload["kind"] == "Pod":
            workload = workload | {"spec": {"template": workload}}
        argv = [program, "test", "-", f"--policy={REGO}/kubelet.rego", f"--data={folder}", "--namespace=kubelet"]
        done = subprocess.run([*argv, "-o", "json"], input=json.dumps(workload), capture_output=True, text=True)
        return any(result.get("failures") for result in json.loads(done.stdout))

    return refuses


def manifests_alone(podfate: str) -> Refuses:
    """With no cluster file, image or flag, and counting only what exits 1."""

    def refuses(case: Obj) -> bool:
        manifests = json.dumps({"apiVersion": "v1", "kind": "List", "items": case["objects"]})
        return subprocess.run([podfate, "check", "-"], input=manifests, capture_output=True, text=True).returncode == 1

    return refuses


def main(podfate: str, conftest_program: str, recording: str) -> None:
    cluster = Path(recording, "cluster.yaml")
    cases = [json.loads(line) for line in Path(recording, "live.jsonl").read_text().splitlines()]
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as archives:
        score.write_archives(Path(recording).resolve().parent / "scenarios.yaml", Path(archives))
        tools: dict[str, Refuses] = {
            "dry run": dry_run(cases),
            "schema check": schema_check(),
            "conftest": conftest(conftest_program, cluster, Path(data)),
            "podfate, manifests alone": manifests_alone(podfate),
            "podfate": lambda case: score.ask(Path(podfate), cluster, archives, case)["verdict"] in score.ALARMS,
        }
        print("| Stopped by | Workloads |", " | ".join(tools), "|")
        refused = [Counter(case["observed"]["stage"] for case in cases if refuses(case)) for refuses in tools.values()]
        for stage, count in Counter(case["observed"]["stage"] for case in cases).items():
            print(f"| {stage} | {count} |", " | ".join(str(it[stage]) for it in refused), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
