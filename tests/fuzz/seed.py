"""Usage: seed.py TARGET FOLDER. Writes the inputs that a fuzz target starts from."""

import gzip
import hashlib
import io
import json
import struct
import sys
import tarfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
Json = dict[str, Any]


def cases() -> Iterator[Json]:
    """Each scenario once, from the recorded kubelet versions in turn."""
    corpus = ROOT / "tests/corpus"
    for files in (sorted(corpus.glob(pattern)) for pattern in ("*[0-9].jsonl.gz", "*-edges.jsonl.gz")):
        for turn, file in enumerate(files):
            yield from map(json.loads, gzip.decompress(file.read_bytes()).splitlines()[turn :: len(files)])
    yield from map(json.loads, (corpus / "windows.jsonl").read_bytes().splitlines())


def admission_request(case: Json, turn: int) -> Json:
    pod = case.get("pod") or case["manifest"]
    request = {"uid": "1", "operation": "CREATE", "namespace": "shop", "userInfo": {"username": "ci"}, "object": pod}
    if turn % 3 == 1:
        request |= {"object": deployment(case), "operation": "UPDATE", "oldObject": deployment(case) | {"spec": {}}}
    return request | {"kind": {"kind": request["object"]["kind"]}}


def deployment(case: Json) -> Json:
    labels = {"app": "demo"}
    template = {"metadata": {"labels": labels}, "spec": case["manifest"]["spec"]}
    spec = {"replicas": 2, "selector": {"matchLabels": labels}, "template": template}
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "demo"}, "spec": spec}


def other_requests(case: Json, turn: int) -> list[Json]:
    pod = case.get("pod") or case["manifest"]
    kinds = {item["kind"]: item for item in case["cluster"]}
    ranges = [{"containerId": 0, "hostId": 65536, "length": 65536}]
    maps = {"uids": ranges, "gids": ranges}
    sandbox = {"namespaces": [{"type": "user", "path": ""}], "idMaps": maps, "requestedIdMaps": maps}
    event = {
        "involvedObject": pod["metadata"],
        "type": "Warning",
        "reason": "Failed",
        "message": "Error: x",
        "count": 1,
    }
    what_if = {"hostUsers": False, "kubeletVersion": "1.35", "featureGates": {"ProcMountType": True}, "restart": True}
    waivers = [{"rule": "dns-trimmed", "reason": "known"}]
    return [
        {"operation": "about"},
        {"operation": "admit", "object": pod},
        {"operation": "audit", "object": pod, "sandbox": sandbox, "mode": "enforce", "exemptNamespaces": ["a"]},
        {"operation": "audit-node", "facts": kinds.get("NodeFacts"), "node": kinds.get("Node")},
        {"operation": "check", "object": deployment(case), "options": {"waivers": waivers, "verbose": True}},
        {"operation": "check", "object": case["manifest"]},
        {"operation": "diagnose", "object": pod, "events": [event], "node": kinds.get("Node")},
        {"operation": "pools"},
        {"operation": "gather", "goal": {"images": {"manifests": [{"object": pod}], "files": True}}},
        {"operation": "review", "request": admission_request(case, turn), "mode": "deny", "stale": False},
        {"operation": "review", "request": admission_request(case, turn), "phase": "mutating", "preserveStatus": True},
        {"operation": "snapshot"},
        {"operation": "what-if", "object": deployment(case), "options": {"whatIf": what_if}},
    ]


def requests(case: Json, turn: int) -> Iterator[Json]:
    others = other_requests(case, turn)
    yield others[turn % len(others)]
    yield {"operation": "explain", "object": case["manifest"], "options": {"complete": True}}
    for step in case.get("steps", [])[-2:]:
        pod, options = case["pod"] | {"status": step["previous"]}, {"now": "2030-01-01T00:00:00Z"}
        extras = {key: step[key] for key in ("probes", "terminationMessages", "backOff", "diskUsage") if key in step}
        yield {"operation": "status", "object": pod, "runtime": step["runtime"] | extras, "options": options}
        if turn % 4 == 0:
            yield {"operation": "preserve", "oldStatus": step["previous"], "newStatus": step["status"]}
            yield {"operation": "diagnose", "object": case["pod"] | {"status": step["status"]}}


def calls() -> Iterator[bytes]:
    for turn, case in enumerate(cases()):
        for request in requests(case, turn):
            yield json.dumps(request | {"cluster": case["cluster"]}).encode()
        releases = [{"name": name, "manifests": [{"object": deployment(case)}]} for name in ("a", "b")]
        run = {"operation": "run", "clusters": [{"objects": case["cluster"]}], "releases": releases}
        yield json.dumps(run).encode()


def validations() -> Iterator[bytes]:
    for turn, case in enumerate(cases()):
        settings = {"mode": "deny", "cluster": case["cluster"]}
        yield json.dumps({"request": admission_request(case, turn), "settings": settings}).encode()


def documents() -> Iterator[bytes]:
    yield from (file.read_bytes()[:1500] for file in sorted((ROOT / "examples").rglob("*.yaml")))
    yield b"a: &a {b: [1, 0x1f, no]}\nc:\n  <<: [*a]\n  ? d\n  : |+\n    e\n...\n--- # f\n!!map {g: !!binary aGk=}\n"
    yield b'{"apiVersion": "v1", "kind": "PodList", "items": [{"metadata": {"name": "\\u00e9"}}]}\n{"a": -1.5e3}'
    yield b"apiVersion: v1\nkind: List\nitems:\n- &p\n  kind: Pod\n  metadata: {name: a}\n- *p\n"
    yield "a: 'é'\r\nb: >-\r\n  c\r\n".encode("utf-16")


def frames() -> Iterator[bytes]:
    for channel, body in [(1, b"hello"), (2, b""), (1, b"x" * 5000)]:
        message = struct.pack(">IIBB", len(body), 1, 1, 0) + body
        yield b"\3" + b"".join(struct.pack(">II", channel, len(part)) + part for part in (message[:4], message[4:]))


def baselines() -> Iterator[bytes]:
    known = {"rule": "sysctl-forbidden", "field": "spec.securityContext.sysctls[0].name", "message": "forbidden"}
    for case in cases():
        name = case["manifest"]["metadata"].get("name", "")
        report = {"workloads": [{"kind": "Pod", "namespace": "default", "name": name, "findings": [known]}]}
        yield json.dumps({"object": case["manifest"], "cluster": case["cluster"], "report": report}).encode()


def image_config(layer: bytes = b"") -> bytes:
    run = {"User": "web:7", "Env": ["PATH=/bin", "A=b"], "Entrypoint": ["sh"], "Cmd": ["-c"], "WorkingDir": "/a"}
    config = {"os": "linux", "architecture": "arm", "variant": "v7", "os.version": "10.0.17763.1"}
    return json.dumps(
        config | {"config": run | {"Volumes": {"/v": {}}}, "rootfs": {"diff_ids": [digest(layer)]}}
    ).encode()


def digest(blob: bytes) -> str:
    return "sha256:" + hashlib.sha256(blob).hexdigest()


def tar(members: dict[str, bytes | str], form: int = tarfile.PAX_FORMAT) -> bytes:
    """A member that is text is a link."""
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=form) as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.mode = 0o755
            if name.endswith("tool"):
                member.pax_headers = {"SCHILY.xattr.security.capability": "\1\0\0\2\0\4" + "\0" * 14}
            if isinstance(content, str):
                member.type, member.linkname = tarfile.SYMTYPE, content
                archive.addfile(member)
            else:
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
        return out.getvalue()


def archives() -> Iterator[bytes]:
    program = Path("/bin/true").read_bytes()[:1024]
    yield tar({"bin/tool": program, "etc/passwd": b"web:x:7:7::/:\n", "sh": b"#!/bin/tool -e\n", "l": "bin"})
    yield tar({"a" * 120: b"", "b": "c" * 120, "d/.wh.e": b""}, tarfile.GNU_FORMAT)
    layer = tar({"a": b"b"})
    config = image_config(layer)
    saved = json.dumps([{"Config": "c.json", "RepoTags": ["app:1"], "Layers": ["a/layer.tar"]}]).encode()
    yield tar({"manifest.json": saved, "c.json": config, "a/layer.tar": "../b.tar", "b.tar": layer})
    described = {"mediaType": "application/vnd.oci.image.config.v1+json", "digest": digest(config)}
    manifest = json.dumps({"config": described, "layers": [{"digest": digest(layer)}]}).encode()
    index = {"manifests": [{"digest": digest(manifest), "annotations": {"org.opencontainers.image.ref.name": "1"}}]}
    blobs = {"blobs/" + digest(blob).replace(":", "/"): blob for blob in (manifest, config, layer)}
    yield tar({"index.json": json.dumps(index).encode(), **blobs})


def expressions() -> Iterator[bytes]:
    folder = ROOT / "policies/cel/tests"
    generated = gzip.decompress((folder / "cel-expressions-1.34.3.jsonl.gz").read_bytes())
    for line in (generated + (folder / "edges.jsonl").read_bytes()).splitlines():
        yield json.loads(line)["expression"].encode()


SEEDS: dict[str, Callable[[], Iterator[bytes]]] = {
    "archives": archives,
    "baselines": baselines,
    "call": calls,
    "cel_syntax": expressions,
    "cel_values": expressions,
    "expansion": lambda: iter([b"$(A)-$$(B) $(C", b"$($(A)) $"]),
    "image_configs": lambda: iter([image_config()]),
    "image_paths": lambda: iter([]),
    "kubewarden": validations,
    "layers": lambda: iter([]),
    "nri_frames": frames,
    "quantity": lambda: iter(b"250m 1.5Gi -2e10 +.5 1E 9223372036854775807".split()),
    "resolv_conf": lambda: iter([b"# a\nnameserver 192.0.2.1\nsearch a. . b\noptions ndots:5 rotate ndots:1\n"]),
    "template_paths": lambda: iter([b"a[*].a[0][1]\na:\n- a: {{ .x }}\n", b"b.*.b\r\nb:\r\n  a:"]),
    "yaml_documents": documents,
    "yaml_scalars": lambda: iter([*b"yes ~ 0644 0x1A4 1_000 1.00062e+09 -.inf 22:22 2001-12-14".split(), b"!!int 1"]),
}

if __name__ == "__main__":
    for number, seed in enumerate(SEEDS[sys.argv[1]]()):
        Path(sys.argv[2], f"seed-{number}").write_bytes(seed)
