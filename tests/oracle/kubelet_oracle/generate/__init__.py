"""Seeded random scenarios that mix the features the hand-written ones test one at a time."""

from ..util import Json
from .dice import Dice
from .life import life_scenario
from .pod import PodMaker


def documents(seed: int, count: int, status_count: int) -> list[Json]:
    """Scenario N depends only on the seed and N, so a larger count extends a smaller one."""
    pods = {f"seed{seed}-{n}": PodMaker(Dice(f"pod {seed} {n}")).scenario() for n in range(count)}
    lives = {f"seed{seed}-{n}": life_scenario(Dice(f"status {seed} {n}")) for n in range(status_count)}
    return [{"topic": "random/pod", "scenarios": pods}, {"topic": "status/random", "scenarios": lives}]
