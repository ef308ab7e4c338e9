"""Whose character is meant when none is named.

In a scene's thread it is the player's living character in that scene, the one who is up if they
have several. Anywhere else, and if they have none there, it is the living one that they chose last.
"""

from collections.abc import Collection, Iterable

from bot.store.records import Listing


def owned(roster: Iterable[Listing], user: int) -> list[Listing]:
    """The one chosen last comes first, and the dead last."""
    mine = [entry for entry in roster if entry.player == user]
    return sorted(mine, key=lambda entry: (not entry.alive, -entry.chosen))


def playing(
    roster: Iterable[Listing], user: int, scene: int | None, up: Collection[int] = ()
) -> Listing | None:
    return min(
        owned(roster, user),
        key=lambda one: (not one.alive, not scene or one.scene != scene, one.id not in up),
        default=None,
    )


def notice(
    before: Collection[Listing], after: Collection[Listing], user: int, scene: int | None
) -> str:
    """What a user must be told when either answer has changed. Otherwise it is empty."""
    was, now = (
        [playing(roster, user, place) for place in (scene, None)] for roster in (before, after)
    )
    here, elsewhere = now
    unchanged = [one and one.id for one in was] == [one and one.id for one in now]
    if unchanged or not (here and elsewhere):
        return ""
    if here is elsewhere:
        return f"{here.name} is now your active character."
    return f"In this scene you play {here.name}. Elsewhere, {elsewhere.name}."
