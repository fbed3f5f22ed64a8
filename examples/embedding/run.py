"""Does a whole run with the podfate component, and exits as `podfate check` would.

    pip install wasmtime
    python3 run.py podfate.wasm < run.json

The input is a request of the operation `run`, and its answer is printed.
"""

import json
import sys
from pathlib import Path

from check import load


def main() -> None:
    call = load(Path(sys.argv[1]).read_bytes())
    answer = call("run", sys.stdin.buffer.read().decode())
    print(json.dumps(answer))
    sys.exit(2 if "error" in answer else answer["conclusion"]["exitCode"])


if __name__ == "__main__":
    main()
