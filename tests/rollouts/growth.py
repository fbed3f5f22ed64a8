"""Draws cases on pools that an autoscaler grows, up to a limit."""

from random import Random

from apidiff.workloads import Json, thing

from . import cases
from .cases import HOST, Case


def pool(first: Json, size: int, most: int) -> tuple[list[Json], Json]:
    """Nodes like `first`, and the NodePool that says so."""
    name = first["metadata"]["name"]
    labels = {key: value for key, value in first["metadata"]["labels"].items() if key != HOST}
    names = [name, *(f"{name}-{number}" for number in range(1, most))]
    nodes = [first | {"metadata": {"name": each, "labels": labels | {HOST: each}}} for each in names]
    template = {"metadata": {"labels": labels}, "spec": first["spec"], "status": first["status"]}
    spec = {"count": size, "maxCount": most, "nodes": names[:size], "node": template}
    return nodes, thing("NodePool", name, "podfate.dev/v1alpha1", spec=spec)


def draw(rng: Random, name: str) -> Case:
    """A case without volumes, in which each of the first nodes stands for a pool."""
    case = cases.draw(rng, name)
    while any(each["kind"] == "StorageClass" for each in case.objects):
        case = cases.draw(rng, name)
    present: list[Json] = []
    spare: list[Json] = []
    pools: list[Json] = []
    for first in [each for each in case.objects if each["kind"] == "Node"][: rng.choice([1, 2, 3])]:
        size = rng.choice([1, 1, 2])
        nodes, described = pool(first, size, size + rng.choice([0, 1, 2]))
        present, spare, pools = present + nodes[:size], spare + nodes[size:], [*pools, described]
    others = [each for each in case.objects if each["kind"] != "Node"]
    return case._replace(topic=f"{case.topic}, growing", objects=present + others, spare=spare, pools=pools)
