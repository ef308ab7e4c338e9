"""The Hotness Bonus: Advantage on a social test, against someone who is susceptible."""

from bot.rules.core.play import Play
from bot.rules.model.character import Character
from bot.rules.model.dice import Term
from bot.rules.model.stats import Pool
from bot.text.refusal import Refusal

MOST = 4
"""Attire gives 3 at most. The fourth point is the book's one exception."""
UNMOVED_TERROR_LEVEL = 3


def bonus(
    play: Play, rating: int, pool: Pool, observer: Character | None, *, susceptible: bool = False
) -> Term:
    """The term for the TN. `susceptible` is the GM's exception for a seasoned observer."""
    if "influence" not in play.tables.stats.complete(pool):
        raise Refusal("The Hotness Bonus is for social tests, which use Influence & Allure.")
    if observer and observer.terror_level >= UNMOVED_TERROR_LEVEL and not susceptible:
        play.note(f"The Hotness Bonus does not move {observer}, unless the GM forces it.")
        rating = 0
    return Term("Hotness Bonus", -min(MOST, rating))
