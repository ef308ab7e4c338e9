"""Telling people what they did not ask about: whom they play and where, and any damage."""

from bot.context import whose
from bot.context.context import Context
from bot.context.posts import Post, whisper
from bot.dispatch.outcome import Here, Outcome, Private, Table, Telling
from bot.rules.model.character import Character
from bot.store import seats
from bot.store.records import Listing

_DAMAGE = "A damaged record has been set aside, and play goes on. /gm repair says which."


def whereabouts(ctx: Context) -> str:
    """Which campaign and scene a DM is speaking of."""
    if not ctx.caller.in_dm:
        return ""
    if not ctx.asker.is_gm:
        return ctx.title
    if scene := ctx.play.scenes.get(ctx.response.scene or ctx.asker.current_scene or 0):
        return f"{ctx.title} · {scene.name}"
    unpicked = "no scene picked: see /gm table" if len(ctx.work.running) > 1 else "no scene"
    return f"{ctx.title} · {unpicked}"


def add_leads(ctx: Context, outcome: Outcome, *, moved: bool) -> None:
    """Head the reply with where it is about, and with whom the caller now plays."""
    notice = _say_whose(ctx, outcome) if moved else ""
    if reply := outcome.private:
        reply.lead = " · ".join(filter(None, (whereabouts(ctx), notice)))
    elif notice and (shown := outcome.addressed(Here) or outcome.addressed(Table)):
        shown[0].lead = f"{ctx.caller.name}: {notice}"


def _say_whose(ctx: Context, outcome: Outcome) -> str:
    """Ping each other player whose character has changed. Returns the caller's own notice."""
    work, own = ctx.work, ""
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
            own = notice
    for one in moved:
        _call_to_the_scene(ctx, outcome, one)
    return own


def _call_to_the_scene(ctx: Context, outcome: Outcome, one: Character) -> None:
    """Only a mention adds someone to a thread."""
    was, scene, user = ctx.work.roster.get(one.id), ctx.play.scene_of(one), one.played_by
    if not (scene and user and outcome.public) or (was and was.scene == scene.id):
        return
    is_there = user == ctx.caller.user and ctx.work.places[scene.id].thread == ctx.caller.channel
    if scene.id == ctx.response.scene and not is_there:
        outcome.public.pings.setdefault(user, f"{one.name} is in this scene")


def _has_moved(was: Listing | None, one: Character) -> bool:
    scene = one.fighter.scene if one.fighter else None
    now = one.player, one.alive, one.chosen, scene
    return not was or (was.player, was.alive, was.chosen, was.scene) != now


def of_damage(ctx: Context) -> list[Telling]:
    own = "Your character's record is damaged. A GM can restore it: /gm repair."
    warning = Telling(Private(is_aside=True), lead=_DAMAGE if ctx.asker.is_gm else own)
    return [warning] if ctx.damaged else []


async def to_gms_of_damage(ctx: Context) -> list[Post]:
    """Nothing if it was a GM's own command that found it."""
    if ctx.asker.is_gm:
        return []
    seated = await seats.users(ctx.work.store.unscoped, ctx.campaign)
    gms = dict.fromkeys([*ctx.work.settings.gms, *seated])
    return [whisper(gm, _DAMAGE, "A damaged record") for gm in gms]
