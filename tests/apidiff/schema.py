"""Writes the table of the workloads' types from a checkout of kubernetes/api.

The server's OpenAPI document would not do: it does not say which fields are pointers, and so keep a zero value.
"""

import re
import sys
from pathlib import Path

ROOTS = ["Pod", "ReplicationController", "Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job", "CronJob"]
SCALARS = {"string": "s", "bool": "b", "int32": "i", "int64": "l", "Quantity": "q", "IntOrString": "n", "Time": "t"}
SCALARS |= {"UID": "s", "ResourceList": "{q}"}
# These come from kubernetes/apimachinery, and have not changed for years.
META = {
    "ObjectMeta": "name=s generateName=s namespace=s selfLink=s uid=s resourceVersion=s generation=l"
    " creationTimestamp=t deletionTimestamp=*t deletionGracePeriodSeconds=*l labels={s} annotations={s}"
    " ownerReferences=[OwnerReference]uid finalizers=[s]",
    "OwnerReference": "apiVersion=+s kind=+s name=+s uid=+s controller=*b blockOwnerDeletion=*b",
    "LabelSelector": "matchLabels={s} matchExpressions=[LabelSelectorRequirement]!",
    "LabelSelectorRequirement": "key=+s operator=+s values=[s]!",
}
FIELD = re.compile(r'((?:\t//.*\n|\n)*)\t(?:\w+\s+)?(\S+)\s+`json:"([^"]*)"(.*)`.*\n')


class Types:
    def __init__(self, source: str) -> None:
        found = re.findall(r"((?://.*\n|\n)*)type (\w+) struct \{\n((?:.*\n)*?)\}", source)
        self.structs = {name: body for _, name, body in found}
        self.atomic = {name for notes, name, _ in found if "+structType=atomic" in notes}
        self.atomic |= {"OwnerReference", "LabelSelector"}
        self.aliases = dict(re.findall(r"^type (\w+) (string|int32|int64)$", source, re.MULTILINE))

    def spell(self, go: str, notes: str = "", tags: str = "") -> str:
        if go.startswith("[]"):
            keys = re.findall(r"\+listMapKey=(\w+)", notes) or re.findall(r'patchMergeKey:"(\w+)"', tags)
            kind = next(iter(re.findall(r"\+listType=(\w+)", notes)), "map" if keys else "atomic")
            return f"[{self.spell(go[2:])}]" + {"map": ",".join(keys), "set": "", "atomic": "!"}[kind]
        if go.startswith("map["):
            return "{" + self.spell(go.partition("]")[2]) + "}" + "!" * ("+mapType=atomic" in notes)
        name = go.rpartition(".")[2]
        name = self.aliases.get(name, name)
        if name not in SCALARS | META | self.structs:
            return "x"
        return SCALARS.get(name) or name + "!" * (name in self.atomic or "+structType=atomic" in notes)

    def fields(self, name: str) -> list[str]:
        spelt = []
        for notes, go, tag, tags in FIELD.findall(self.structs[name]):
            key, *options = tag.split(",")
            if not key:
                spelt += ["apiVersion=s", "kind=s"] if go.endswith("TypeMeta") else self.fields(go.rpartition(".")[2])
                continue
            is_pointer, kind = go.startswith("*"), self.spell(go.lstrip("*"), notes, tags)
            is_struct = kind[0].isupper() or kind in "qn"
            is_always = "omitempty" not in options or (is_struct and not is_pointer)
            # The server resets a status, so only the fields that it then writes matter.
            if not name.endswith("Status") or is_always or key in ("phase", "qosClass"):
                spelt.append(f"{key}={'+' * is_always}{'*' * is_pointer}{kind}")
        return spelt


def main() -> None:
    files = [Path(sys.argv[1], group, "v1/types.go") for group in ("core", "apps", "batch")]
    types, waiting = Types("".join(file.read_text(encoding="utf-8") for file in files)), list(ROOTS)
    table: dict[str, str] = {}
    while waiting:
        if (name := waiting.pop()) not in table:
            table[name] = META.get(name) or " ".join(types.fields(name))
            waiting += re.findall(r"=[+*\[{]*([A-Z]\w+)", table[name])
    print("\n".join(f"{name} {fields}".strip() for name, fields in sorted(table.items())))


if __name__ == "__main__":
    main()
