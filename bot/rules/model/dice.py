"""Where faces come from, and the arithmetic of one test."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from pydantic import Field

from bot.rules.model import limits
from bot.rules.model.vocabulary import Document
from bot.text.names import quoted, split_numbers
from bot.text.refusal import Refusal

D12 = 12
BASE_TN = 4
_FACE = re.compile(r"[0-9]{1,4}")


class Dice(Protocol):
    """A source of chance. `random.Random` and `random.SystemRandom` fit it."""

    def randint(self, a: int, b: int) -> int: ...


class Hand(Document):
    """Faces rolled at a real table, used in order before any are rolled here."""

    faces: list[int] = Field(default_factory=list)
    only_for: int | None = None
    """Set when a player entered them: they then serve that character's own die alone."""

    @classmethod
    def read(cls, text: str) -> "Hand":
        parts = split_numbers(text)
        if len(parts) > limits.DICE:
            raise Refusal(f"That is {len(parts)} faces. Enter at most {limits.DICE}.")
        for part in parts:
            if not _FACE.fullmatch(part) or int(part) == 0:
                raise Refusal(f"{quoted(part)} is not a die face. Enter faces like: 12 5 7")
        return cls(faces=[int(part) for part in parts])

    def take(self, sides: int, roller: int | None) -> int | None:
        if not self.faces or self.only_for not in {None, roller}:
            return None
        if self.faces[0] > sides:
            raise Refusal(
                f"A d{sides} cannot show {self.faces[0]}. Enter each face by itself: "
                "a 12 that exploded into a 5 is “12 5”."
            )
        return self.faces.pop(0)


class Term(NamedTuple):
    """One labeled part of a total or a TN. `owner` is the character whose sheet it discloses."""

    label: str
    value: int
    owner: int | None = None


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


@dataclass(kw_only=True)
class Roll:
    label: str = ""
    faces: list[int]
    bonuses: list[Term] = field(default_factory=list)
    by_hand: bool = False

    @property
    def total(self) -> int:
        return sum(self.faces) + total(self.bonuses)


def margin(rolled: int, tn: int, *, epic_failure: bool = False) -> int | None:
    """How far a test beat its TN, or None if it failed."""
    return None if epic_failure or rolled < tn else rolled - tn


@dataclass(kw_only=True)
class Check:
    """A roll beside what it had to reach. An open roll has no TN."""

    roll: Roll
    tn: list[Term] | None = None
    opposing: Roll | None = None
    epic_failure: bool = False

    @property
    def margin(self) -> int | None:
        return margin(self.roll.total, total(self.tn or ()), epic_failure=self.epic_failure)

    @property
    def passed(self) -> bool:
        return self.margin is not None
