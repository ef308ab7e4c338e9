"""Telling players when the character that they play has changed."""

from bot.context import whose
from bot.context.context import Context
from bot.dispatch.outcome import Outcome
from bot.rules.model.character import Character
from bot.store.records import Listing


def say_whose(ctx: Context, outcome: Outcome) -> None:
    work = ctx.work
    touched = [*work.removed.values(), *ctx.play.characters.values()]
    moved = [
        one for one in touched if one.id in work.removed or _has_moved(work.roster.get(one.id), one)
    ]
    were = (work.roster[one.id].player for one in moved if one.id in work.roster)
    for user in {*were, *(one.player for one in moved)}:
        scene = ctx.asker.current_scene if user == ctx.caller.user else ctx.response.scene
        notice = user and whose.notice(work.roster.values(), work.listings.values(), user, scene)
        if user and notice and outcome.public and user != ctx.caller.user:
            outcome.public.pings.setdefault(user, notice)
        elif notice and user == ctx.caller.user:
            outcome.notice = notice


def _has_moved(was: Listing | None, one: Character) -> bool:
    scene = one.fighter.scene if one.fighter else None
    now = one.player, one.alive, one.chosen, scene
    return not was or (was.player, was.alive, was.chosen, was.scene) != now
