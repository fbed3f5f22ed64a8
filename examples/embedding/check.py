"""Checks workloads with the podfate component, through its JSON door.

    pip install wasmtime
    python3 check.py podfate.wasm < requests.jsonl

Each line is {"object": ..., "cluster": [...], "options": {...}}, and gets one line back.
"""

import hashlib
import json
import sys
from pathlib import Path

from wasmtime import Engine, Store
from wasmtime.component import Component, Linker


def main() -> None:
    wasm = Path(sys.argv[1]).read_bytes()
    policy = {"sha256": hashlib.sha256(wasm).hexdigest()}

    engine = Engine()
    store = Store(engine)
    # The component imports nothing, so the linker stays empty.
    instance = Linker(engine).instantiate(store, Component(engine, wasm))
    calls = instance.get_export_index(store, "podfate:policy/calls@1.0.0")
    index = instance.get_export_index(store, "call", calls)
    call = instance.get_func(store, index) if index else None
    if call is None:
        sys.exit(f"{sys.argv[1]} is not a podfate policy")

    for request in sys.stdin.buffer:
        answer = json.loads(call(store, "check", request.decode()))
        call.post_return(store)
        print(json.dumps({"policy": policy, **answer}))


if __name__ == "__main__":
    main()
