"""A forecast's card, while it runs and once it is done."""

import math

from bot.dispatch.forecasts import MOST_SECONDS
from bot.rules.forecast.tally import PRECISION, Chance
from bot.ui.cards.card import Card, Color
from bot.ui.cards.text import bold, plain
from bot.views.forecast import Forecast

_HEROES_LISTED = 12


def _points(margin: float) -> str:
    return f"±{math.ceil(round(100 * margin, 6))}"


def _with_margin(chance: Chance) -> str:
    return f"{chance.share:.0%} {_points(chance.margin)}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def so_far(view: Forecast) -> Card:
    """Its words differ from the finished card's, so that nobody takes one for the other."""
    estimate = f"The party has won {_with_margin(view.wins)} of them."
    lines = [f"Working… {_count(view.fights, 'fight')} played so far.", estimate]
    return Card(plain(view.title), lines, color=Color.WAITING)


def _length(view: Forecast) -> str:
    short, usual, long = view.rounds
    spread = f", and mostly {short} to {long}" if short < long else ""
    return f"**Likely length** {_count(usual, 'round')}{spread}"


def _why_it_stopped(view: Forecast) -> str:
    fights = _count(view.fights, "fight")
    if view.is_precise:
        return f"Stopped at {_points(PRECISION)} points, after {fights}."
    return f"Stopped at the limit of {MOST_SECONDS} seconds, after {fights}."


def card(view: Forecast) -> Card:
    lines = [
        f"**Party wins** {_with_margin(view.wins)}",
        f"**A hero dies** {_with_margin(view.death)}",
        f"**Party falls** {_with_margin(view.falls)}",
    ]
    if view.undecided >= 0.005:
        lines.append(f"**Undecided** {view.undecided:.0%}, after {view.most_rounds} rounds")
    lines += [_length(view), *map(plain, view.setting)]
    footer = f"{_why_it_stopped(view)} Margins are in points, at 95% confidence."
    found = Card(plain(view.title), lines, footer, Color.INFO)
    risks = [
        f"{bold(risk.name)} is downed {risk.downed.share:.0%}, and killed {risk.dies.share:.0%}"
        for risk in view.risks[:_HEROES_LISTED]
    ]
    if safer := len(view.risks) - len(risks):
        risks.append(f"{safer} more are less likely to be killed.")
    found.section("Each hero's risk", risks)
    return found
