"""What a tactic can decide on."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.actions.menu import Way
from bot.rules.model.conditions import Kind
from bot.rules.model.order import Order


class OpenDoor(NamedTuple):
    door: int


class FaceFear(NamedTuple):
    """A Morale Test."""

    why: str


class GiveUp(NamedTuple):
    state: Kind


class Step(NamedTuple):
    intent: str
    """Follows "will", as in "attack Kael"."""
    deed: Order | OpenDoor | FaceFear | GiveUp
    way: Way | None = None
    """An order's plan, once it has been found legal."""


Steps = Iterator[Step]
"""The best first. The first that the rules allow is taken, and the rest are never worked out."""
