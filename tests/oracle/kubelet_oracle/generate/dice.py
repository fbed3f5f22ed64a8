"""The few kinds of random choice that the generators make."""

import random
from collections.abc import Sequence
from typing import TypeVar

from ..util import Json

T = TypeVar("T")

SANDBOX_IPS = ["198.51.100.7", "198.51.100.21", "2001:db8:1::7", "2001:db8:1::21"]


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, *options: T) -> T:
        return self.choice(options)

    def some(self, options: Sequence[T], most: int) -> list[T]:
        return self.sample(options, self.randint(1, most))

    def maybe(self, probability: float, **fields: object) -> Json:
        """Keeps each field with the given probability."""
        return {name: value for name, value in fields.items() if self.chance(probability)}
