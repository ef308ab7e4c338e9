"""A chase as one viewer may see it."""

from typing import NamedTuple

from bot.rules.model.vocabulary import Pace


class RunnerView(NamedTuple):
    name: str
    quarry: bool
    gap: int
    pace: Pace
    winded: bool = False
    down: bool = False
    mounted: bool = False
    sprints: int = 0
    follows: str = ""
    """Their quarry, where there are several."""


class ChaseView(NamedTuple):
    runners: list[RunnerView]
    """The quarry, unless it is hidden from this viewer, then the pursuers from the nearest back."""
    visibility: int | None
