"""A forecast, as the GM is shown it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.forecast.rehearsal import MOST_ROUNDS
from bot.rules.forecast.snapshot import Snapshot
from bot.rules.forecast.tally import Chance, Tally
from bot.rules.model.character import PARTY
from bot.rules.tactics import styles
from bot.text.names import some_of
from bot.views.reports import Page

_NAMED = 8


@dataclass
class Forecasting(Page):
    """A forecast that is yet to be made. The page stands in for it meanwhile."""

    snapshot: bytes = b""
    """As the worker reads it."""
    heroes: dict[int, str] = field(default_factory=dict)
    setting: list[str] = field(default_factory=list)
    """Who fights, where, and how."""


class Risk(NamedTuple):
    name: str
    downed: Chance
    dies: Chance


class Forecast(NamedTuple):
    title: str
    fights: int
    wins: Chance
    death: Chance
    falls: Chance
    undecided: float
    risks: list[Risk]
    rounds: tuple[int, int, int]
    """The length of a short fight, a usual one and a long one."""
    setting: list[str]
    is_precise: bool
    most_rounds: int = MOST_ROUNDS


def _assumption(snapshot: Snapshot) -> str:
    party = [fighter for fighter in snapshot.fighters if fighter.team == PARTY]
    ways = [f"{fighter.name} as a {styles.tactic_of(fighter)}" for fighter in party]
    return (
        f"It assumes that the heroes fight to the end, with no Favor or First Aid: "
        f"{some_of(ways, _NAMED)}."
    )


def forecasting(title: str, snapshot: Snapshot, setting: str) -> Forecasting:
    return Forecasting(
        f"Forecast: {title}",
        ["Starting, or waiting for another campaign's forecast to end…"],
        snapshot=snapshot.model_dump_json().encode(),
        heroes={fighter.id: fighter.name for fighter in snapshot.fighters if not fighter.npc},
        setting=[setting, _assumption(snapshot)],
    )


def forecast(asked: Forecasting, tally: Tally) -> Forecast:
    risks = [
        Risk(name, tally.chance(tally.downed[hero]), tally.chance(tally.dead[hero]))
        for hero, name in asked.heroes.items()
    ]
    return Forecast(
        asked.title,
        tally.fights,
        tally.chance(tally.won),
        tally.chance(tally.deadly),
        tally.chance(tally.fell),
        1 - (tally.won + tally.fell) / tally.fights,
        sorted(risks, key=lambda risk: -risk.dies.share),
        (tally.rounds_at(0.1), tally.rounds_at(0.5), tally.rounds_at(0.9)),
        asked.setting,
        tally.is_precise,
    )
