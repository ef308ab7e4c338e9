"""A chase as one viewer may see it."""

from dataclasses import dataclass

from bot.rules.vocabulary import Pace


@dataclass(frozen=True)
class RunnerView:
    name: str
    quarry: bool
    gap: int
    pace: Pace
    winded: bool = False
    down: bool = False
    mounted: bool = False
    sprints: int = 0


@dataclass(frozen=True)
class ChaseView:
    runners: list[RunnerView]
    """The quarry, unless it is hidden from this viewer, then the pursuers from the nearest back."""
    visibility: int | None
