"""The command line."""

import argparse
import json
import re
import signal
import sys
import time
from pathlib import Path

import yaml

from . import gates, generate, record, scenario
from .util import log


def _record(args: argparse.Namespace) -> int:
    started = time.monotonic()
    scenarios = [s for s in scenario.load(args.scenarios) if re.search(args.only, s.name)]
    cases, dropped = record.record(args.kubelet, scenarios, args.jobs)
    if dropped:  # mostly a busy machine, or a kubelet that another scenario brought down
        log(f"recording {len(dropped)} cases again")
        again, dropped = record.record(args.kubelet, [s for s in scenarios if s.name in dropped], 1)
        order = {s.name: index for index, s in enumerate(scenarios)}
        cases = sorted(cases + again, key=lambda case: order[case["name"]])
    for case in cases:
        print(json.dumps(case, separators=(",", ":")))
    for name in dropped:
        log(f"dropped {name}: did not settle")
    log(f"recorded {len(cases)} cases in {time.monotonic() - started:.0f} s, dropped {len(dropped)}")
    return 1 if dropped else 0


def _generate(args: argparse.Namespace) -> int:
    print(f"# Made by: oracle generate --seed {args.seed} --count {args.count} --status-count {args.status_count}")
    documents = generate.documents(args.seed, args.count, args.status_count)
    yaml.safe_dump_all(json.loads(json.dumps(documents)), sys.stdout, default_flow_style=None, width=120)
    return 0


def _gates(args: argparse.Namespace) -> int:
    agreed = [gates.compare(args.podfate, version, args.every) for version in args.versions]
    return 0 if all(agreed) else 1


def main() -> int:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that cgroups are cleaned up
    parser = argparse.ArgumentParser(prog="oracle", description="Record what a real kubelet does with pods.")
    commands = parser.add_subparsers(required=True)

    command = commands.add_parser("record", help="record scenarios as JSON lines on standard output")
    command.add_argument("--kubelet", required=True, metavar="VERSION")
    command.add_argument("--only", default="", metavar="REGEX", help="only cases whose name matches")
    command.add_argument("--jobs", type=int, default=3, help="clusters at once (default: %(default)s)")
    command.add_argument("scenarios", nargs="+", type=Path, help="scenario files, or folders of them")
    command.set_defaults(run=_record)

    command = commands.add_parser("generate", help="print seeded random scenarios")
    command.add_argument("--seed", type=int, required=True)
    command.add_argument("--count", type=int, default=100)
    command.add_argument("--status-count", type=int, default=0)
    command.set_defaults(run=_generate)

    command = commands.add_parser("gates", help="compare podfate with the feature gates that kubelets refuse")
    command.add_argument("--every", type=int, default=1, metavar="N", help="try only one refusal in N")
    command.add_argument("podfate", type=Path, help="the binary")
    command.add_argument("versions", nargs="+", metavar="VERSION")
    command.set_defaults(run=_gates)

    args = parser.parse_args()
    return int(args.run(args))


if __name__ == "__main__":
    sys.exit(main())
