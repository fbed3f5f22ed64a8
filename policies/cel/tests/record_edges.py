"""Records afresh what a real API server gives for each expression of edges.jsonl. To add a case, add its expression.

Usage, as root: PYTHONPATH=tests unshare --net --pid --kill-child python3 policies/cel/tests/record_edges.py
Each expression gives a string, or an error. It needs the cache that `tests/cluster/up --fetch` fills.
"""

import json
import time
from pathlib import Path

from apidiff import server

FILE = Path(__file__).with_name("edges.jsonl")
GROUP = "admissionregistration.k8s.io/v1"


def enforce(api: server.Server, name: str, expression: str) -> dict[str, str]:
    """Denies the ConfigMap of this name in the expression's words. Gives the error of a constant that fails at once."""
    rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"], "resources": ["configmaps"]}
    policy = {
        "matchConstraints": {"resourceRules": [rule | {"resourceNames": [name]}]},
        "validations": [{"expression": f"size({expression}) < 0", "messageExpression": f"'<' + {expression} + '>'"}],
    }
    binding = {"policyName": name, "validationActions": ["Deny"]}
    for kind, plural, spec in (("Policy", "policies", policy), ("PolicyBinding", "policybindings", binding)):
        body = {"apiVersion": GROUP, "kind": f"ValidatingAdmission{kind}", "metadata": {"name": name}, "spec": spec}
        reply = api.call("POST", f"/apis/{GROUP}/validatingadmission{plural}", body)
        if reply["kind"] == "Status":
            _, is_constant, error = reply["details"]["causes"][0]["message"].partition("instantiation failed: ")
            if not is_constant:
                raise SystemExit(reply["message"])
            return {"error": error}
    return {}


def outcome(api: server.Server, name: str) -> dict[str, str]:
    body = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}}
    reply = api.call("POST", "/api/v1/namespaces/default/configmaps?dryRun=All", body)
    text = reply.get("message", "").partition("denied request: ")[2]
    if text.startswith("<"):
        return {"value": text[1:-1]}
    return {"error": text.partition("' resulted in error: ")[2]} if text else {}


def main() -> None:
    expressions = [json.loads(line)["expression"] for line in FILE.read_text().splitlines()]
    with server.running(Path.home() / ".cache/podfate-cluster") as api:
        early = [enforce(api, f"e{number}", expression) for number, expression in enumerate(expressions)]
        time.sleep(15)  # for the server to compile them
        outcomes = [error or outcome(api, f"e{number}") for number, error in enumerate(early)]
    pairs = zip(expressions, outcomes, strict=True)
    lines = (json.dumps({"expression": source} | found, ensure_ascii=False) for source, found in pairs)
    FILE.write_text("".join(f"{line}\n" for line in lines))


if __name__ == "__main__":
    main()
