"""Checks workloads with the podfate component, through its JSON door.

    pip install wasmtime
    python3 check.py podfate.wasm < requests.jsonl

Each line is {"object": ..., "cluster": [...], "options": {...}}, and gets one line back.
"""

import hashlib
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from wasmtime import Engine, Store
from wasmtime.component import Component, Linker


def load(wasm: bytes) -> Callable[[str, str], Any]:
    """Gives a function that runs an operation on a request in JSON."""
    engine = Engine()
    store = Store(engine)
    # The component imports nothing, so the linker stays empty.
    instance = Linker(engine).instantiate(store, Component(engine, wasm))
    calls = instance.get_export_index(store, "podfate:policy/calls@1.0.0")
    index = instance.get_export_index(store, "call", calls)
    function = instance.get_func(store, index) if index else None
    if function is None:
        sys.exit("this is not a podfate policy")

    def call(operation: str, request: str) -> Any:
        answer = json.loads(function(store, operation, request))
        function.post_return(store)
        return answer

    return call


def main() -> None:
    wasm = Path(sys.argv[1]).read_bytes()
    policy, call = {"sha256": hashlib.sha256(wasm).hexdigest()}, load(wasm)
    for request in sys.stdin.buffer:
        print(json.dumps({"policy": policy, **call("check", request.decode())}))


if __name__ == "__main__":
    main()
