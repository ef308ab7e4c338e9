"""A result in a few words."""

from collections import Counter
from typing import assert_never

from bot.rules.model import events as ev
from bot.rules.model import squares
from bot.rules.model.dice import total
from bot.rules.model.outcomes import INTERVENTIONS, Outcome, bearing
from bot.rules.model.vocabulary import Track
from bot.rules.rounds.barriers import BARRIER_BOXES
from bot.text.names import series
from bot.ui.cards import text
from bot.views import results


def words(result: results.Result) -> str:
    match result:
        case results.Harmed():
            return _harm(result)
        case results.Unharmed(track):
            return "no Trauma" if track is Track.MENTAL else "no wound"
        case results.HarmedOfSeveral(harmed, threatened):
            return f"{harmed} of {threatened} harmed" if harmed else "nobody harmed"
        case results.PassedOfSeveral(passed, rolled):
            return f"{passed} of {rolled} succeed"
        case ev.Asked():
            return str(result.outcome)
        case ev.Noted():
            return f"{result.whom} {_outcome(result)}".strip()
        case ev.Moved():
            return distance(result)
        case ev.Changed():
            return result.condition
        case ev.Threw():
            judged = {None: "", True: ", success", False: ", failure"}[result.passed]
            return text.number(total(result.terms)) + judged
        case ev.Rolled():
            return (
                text.number(result.check.roll.total) if result.passed is None else verdict(result)
            )
        case _:
            assert_never(result)


def distance(moved: ev.Moved) -> str:
    """The book gives a pace in yards, and a shove in feet."""
    forced = moved.gait in {ev.Gait.PUSHED, ev.Gait.THROWN}
    return f"{moved.feet} ft" if forced else f"{squares.yards(moved.feet)} yd"


def verdict(rolled: ev.Rolled) -> str:
    if rolled.passed is None:
        return "a natural 1" if rolled.check.epic_failure else ""
    if rolled.check.epic_failure:
        return "Epic Failure"
    if rolled.attack:
        return "hit" if rolled.passed else "miss"
    return "success" if rolled.passed else "failure"


def _outcome(noted: ev.Noted) -> str:
    amount = noted.amount
    match noted.outcome:
        case Outcome.MOVED:
            return f"{amount} yd"
        case Outcome.DECLARED:
            return f"declared, for up to {amount} yd"
        case Outcome.PUSHED:
            return f"pushed {amount} ft"
        case Outcome.CLIMBS if amount:
            return f"{abs(amount)} ft {'up' if amount > 0 else 'down'}"
        case Outcome.GAINS_GROUND:
            return f"gains {amount} yd"
        case Outcome.LOSES_GROUND:
            return f"loses {amount} yd"
        case Outcome.SCATTERED:
            return f"lands {bearing(amount)}"
        case Outcome.BARRIER_MARKED:
            return f"{amount} of {BARRIER_BOXES} boxes"
        case Outcome.STILL_SPANNING if amount:
            return f"{amount} more to go"
        case Outcome.WAVERS if amount > 1:
            return "waver"
        case Outcome.INTERVENTION:
            return f"{INTERVENTIONS[amount]} Intervention"
    return str(noted.outcome)


def _harm(harm: results.Harmed) -> str:
    if len(harm.wounds) == 1:
        wounds = _wound(harm.wounds[0])
    else:
        levels = Counter(wound.level for wound in harm.wounds)
        wounds = series([f"{count} {level.title()}" for level, count in levels.items()])
    parts = (wounds, harm.fate.label if harm.fate else "", "R.A.D. due" if harm.owes_a_roll else "")
    return ": ".join(filter(None, parts))


def _wound(event: ev.Wounded) -> str:
    if event.level.track is Track.MENTAL:
        return event.level.title()
    return f"{event.level.title()} wound" + (f", {event.where}" if event.location else "")
