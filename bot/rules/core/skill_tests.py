"""A test outside any action: against a TN, against someone's own roll, or open."""

from bot.rules.core import contests
from bot.rules.core.contests import Contest
from bot.rules.core.play import Play
from bot.rules.model.character import Character
from bot.rules.model.conditions import ASSISTED
from bot.rules.model.dice import Term
from bot.rules.model.order import Circumstances
from bot.rules.model.stats import Pool
from bot.text.refusal import Refusal

ASSIST_BONUS = 2


def gather(
    play: Play,
    actor: Character,
    pool: Pool,
    given: Circumstances,
    *,
    tn: int | None = None,
    opponent: Character | None = None,
    opposing_pool: Pool | None = None,
    hotness: Term | None = None,
) -> Contest:
    """A stated TN stands in for the opponent's roll, which is of the same pool unless named."""
    if not actor.alive:
        raise Refusal(f"{actor} is {actor.status}. /sheet create makes someone new.")
    if opponent is actor:
        raise Refusal(f"{actor} cannot oppose their own test. Name someone else in against.")
    terms, resisted = None if tn is None else [Term("stated", tn)], None
    if opponent and terms is None:
        theirs = opposing_pool or pool
        terms = [contests.TIES_RESIST] if "discipline" in theirs else []
        resisted = opponent, theirs
    if hotness:
        if terms is None:
            raise Refusal("The Hotness Bonus lowers a TN. Give tn, or name someone in against.")
        terms.append(hotness)
    return contests.gather(
        play, actor, pool, terms, given=given, target=opponent, resisted=resisted
    )


def assist(play: Play, contest: Contest, helper: Character) -> None:
    """Help counts once, however many give it."""
    actor = contest.actor.character
    if helper is actor or helper.down:
        raise Refusal(f"{helper} cannot assist with that. Name someone else who is up.")
    if not actor.has(ASSISTED):
        contest.actor.bonuses.append(Term(ASSISTED.label, ASSIST_BONUS))
    play.note(f"{helper} assists.")
