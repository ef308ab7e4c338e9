"""Telling people what they did not ask about: whom they play and where, and any damage."""

from bot.context import whose
from bot.context.context import Context
from bot.context.response import Word
from bot.dispatch.outcome import Outcome
from bot.rules.model.character import Character
from bot.store import seats
from bot.store.records import Listing

_DAMAGE = "A damaged record has been set aside, and play goes on. /gm repair says which."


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
    for one in moved:
        _call_to_the_scene(ctx, outcome, one)


def _call_to_the_scene(ctx: Context, outcome: Outcome, one: Character) -> None:
    """Only a mention adds someone to a thread."""
    was, scene, user = ctx.work.roster.get(one.id), ctx.play.scene_of(one), one.played_by
    if not (scene and user and outcome.public) or one.secret or (was and was.scene == scene.id):
        return
    is_there = user == ctx.caller.user and ctx.work.places[scene.id].thread == ctx.caller.channel
    if scene.id == ctx.response.scene and not is_there:
        outcome.public.pings.setdefault(user, f"{one.name} is in this scene")


def _has_moved(was: Listing | None, one: Character) -> bool:
    scene = one.fighter.scene if one.fighter else None
    now = one.player, one.alive, one.chosen, scene
    return not was or (was.player, was.alive, was.chosen, was.scene) != now


def of_damage(ctx: Context) -> str:
    if ctx.damaged and ctx.asker.is_gm:
        return _DAMAGE
    return (
        "Your character's record is damaged. A GM can restore it: /gm repair."
        if ctx.damaged
        else ""
    )


async def tell_gms_of_damage(ctx: Context) -> None:
    """It was a player's command that found it."""
    if not ctx.asker.is_gm:
        seated = await seats.users(ctx.work.store.unscoped, ctx.campaign)
        gms = dict.fromkeys([*ctx.work.settings.gms, *seated])
        ctx.response.words += [Word(gm, _DAMAGE, "A damaged record") for gm in gms]
