"""Prerequisites that the ways of moving share."""

from bot.rules.actions.parts.action import Need
from bot.rules.core import paces
from bot.rules.model import conditions as c


def in_time_for(kind: c.Kind) -> Need:
    """A way of moving is closed once it would have hindered a roll that is already made."""
    return Need(
        "no earlier attack or spell that it would have hindered",
        lambda act: not paces.is_too_late_for(act.actor, kind),
        "{actor} has already attacked, cast or worked this round, which that pace would hinder.",
        advice="Next time, declare the pace first.",
    )
