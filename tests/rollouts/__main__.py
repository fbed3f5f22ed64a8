"""Records installs and updates on simulated fleets, and scores podfate against them."""

import argparse
import gzip
import itertools
import json
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from apidiff import server
from apidiff.workloads import Json

from . import cases, cluster, edits, growth, score

TOPICS = {"fixed": cases.draw, "growing": growth.draw, "edits": edits.draw}


def record(api: server.Server, seed: int, topic: str) -> Iterator[Json]:
    """A hang is kept only if it comes twice, so that the scheduler's dice and a busy machine decide few cases."""
    for number in itertools.count():
        case, again = (TOPICS[topic](Random(f"{seed}-{number}"), f"r{seed}-{number}{twin}") for twin in ("", "x"))
        observed = cluster.observe(api, case)
        if observed and observed["stage"] in ("scheduler", "controller"):
            second = cluster.observe(api, again)
            observed = observed if second and second["stage"] == observed["stage"] else None
        if observed:
            yield {"name": f"r{seed}-{number}", **case._asdict(), "observed": observed}


def main() -> int:
    parser = argparse.ArgumentParser(prog="rollouts", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    option = commands.add_parser("record", help="write cases to stdout, one a line").add_argument
    option("--seed", type=int, default=1)
    option("--count", type=int, default=100)
    option("--topic", choices=TOPICS, default="fixed", help="fleets of a fixed size, growing ones, or edits alone")
    option("--version", default=server.VERSION, help="of the control plane")
    option("--inside", action="store_true", help=argparse.SUPPRESS)
    option = commands.add_parser("score", help="compare a podfate binary with a recording").add_argument
    option("binary", type=Path)
    option("file", type=Path)
    option(
        "--need", type=float, default=0, help="the share of failures that must be caught; a false alarm always fails"
    )
    option("--show", type=int, default=0, help="examples of each kind of disagreement")
    args = parser.parse_args()

    if args.command == "score":
        data = args.file.read_bytes()
        lines = (gzip.decompress(data) if args.file.suffix == ".gz" else data).splitlines()
        return 0 if score.score(args.binary.resolve(), list(map(json.loads, lines)), args.need, args.show) else 1
    if not args.inside:  # The daemons reach nothing from these namespaces, and end with them.
        os.execvp(
            "unshare", ["unshare", "--net", "--pid", "--kill-child", sys.executable, *sys.orig_argv[1:], "--inside"]
        )
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    cache = Path(os.environ.get("CLUSTER_CACHE") or caches / "podfate-cluster").resolve()
    with server.running(cache, args.version) as api, cluster.controlled(api, cache, args.version):
        time.sleep(20)  # for the controllers' caches
        for case in itertools.islice(record(api, args.seed, args.topic), args.count):
            print(json.dumps(case | {"version": args.version}, separators=(",", ":")), flush=True)
    return 0


sys.exit(main())
