"""The results of many fights, and how far they can be trusted."""

import math
from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

PRECISION = 0.05
"""A forecast goes on until each of its three chances is known to within this."""
LEAST_FIGHTS = 100
_Z = 1.96
"""For 95% confidence."""


class Ending(StrEnum):
    WON = "won"
    FELL = "fell"
    UNDECIDED = "undecided"


class Result(NamedTuple):
    """Of one fight. Heroes are given by id."""

    ending: Ending
    rounds: int
    downed: list[int]
    dead: list[int]


class Chance(NamedTuple):
    share: float
    margin: float
    """To the farther end of its Wilson interval, so that 0 of 100 is not called certain."""

    @classmethod
    def of(cls, count: int, fights: int) -> "Chance":
        share = count / fights
        spread = _Z**2 / fights
        middle = (share + spread / 2) / (1 + spread)
        half = math.sqrt(share * (1 - share) * spread + spread**2 / 4) / (1 + spread)
        return cls(share, half + abs(middle - share))


@dataclass
class Tally:
    fights: int = 0
    won: int = 0
    fell: int = 0
    deadly: int = 0
    """The fights in which a hero died."""
    rounds: Counter[int] = field(default_factory=Counter)
    """How many fights took each number of rounds."""
    downed: Counter[int] = field(default_factory=Counter)
    dead: Counter[int] = field(default_factory=Counter)

    def add(self, result: Result) -> None:
        self.fights += 1
        self.won += result.ending is Ending.WON
        self.fell += result.ending is Ending.FELL
        self.deadly += bool(result.dead)
        self.rounds[result.rounds] += 1
        self.downed.update(result.downed)
        self.dead.update(result.dead)

    def chance(self, count: int) -> Chance:
        return Chance.of(count, self.fights)

    @property
    def margin(self) -> float:
        """The widest of the three."""
        return max(self.chance(count).margin for count in (self.won, self.deadly, self.fell))

    @property
    def is_precise(self) -> bool:
        return self.fights >= LEAST_FIGHTS and self.margin <= PRECISION

    def rounds_at(self, share: float) -> int:
        """The length that this share of the fights did not pass."""
        lengths = sorted(self.rounds.elements())
        return lengths[min(len(lengths) - 1, int(share * len(lengths)))]
