"""How far a command's story goes, and how much of it is heard there.

It never reaches someone who cannot read the place where it was typed. The exceptions are a
fighter's action on their turn, which goes to their scene without its note, and the GM's running of
that scene.
"""

from bot.context.context import Context
from bot.context.request import Concealable, Request, Voice
from bot.rules.model.character import Character
from bot.rules.model.events import Event
from bot.views import secrecy
from bot.views.journal_entry import Heard


def everyone(ctx: Context) -> dict[int, Character]:
    """All who are loaded, with any whom the command has removed."""
    return ctx.work.removed | ctx.play.characters


def veils(ctx: Context) -> secrecy.Veils:
    return secrecy.veils_of(everyone(ctx).values(), ctx.play.lost_from_sight) | ctx.response.veils


def unseen_actors(ctx: Context) -> set[int]:
    return secrecy.actors(ctx.play.events) & secrecy.offstage_in(veils(ctx))


def _is_apart(ctx: Context) -> bool:
    place = ctx.work.places.get(ctx.response.scene or 0)
    return place is not None and ctx.asker.is_apart_from(place)


def stays_here(ctx: Context, request: Request) -> bool:
    """Whether it is kept from its scene, some of whose readers cannot read this channel."""
    if not _is_apart(ctx):
        return False
    if ctx.response.stays_here is None:
        return request.voice is not Voice.SCENE
    return ctx.response.stays_here


def leaves_its_channel(ctx: Context, request: Request) -> bool:
    """Whether it is one of the exceptions, and goes to readers who cannot read this channel."""
    return _is_apart(ctx) and not stays_here(ctx, request)


def channel(ctx: Context, request: Request) -> int:
    """The channel whose readers hear of it."""
    place = ctx.work.places.get(ctx.response.scene or 0)
    if place and not stays_here(ctx, request):
        return place.audience
    if ctx.caller.in_dm:
        return ctx.asker.last_channel or 0
    return ctx.caller.audience


def heard(ctx: Context, request: Request) -> Heard:
    if ctx.response.heard:
        return ctx.response.heard
    if request.voice is Voice.GM:
        return Heard.NOTHING
    in_a_scene = request.voice is Voice.SCENE and ctx.response.scene is not None
    witnessed = in_a_scene and ctx.play.secret and not unseen_actors(ctx)
    if isinstance(request, Concealable) and request.secret:
        answers_the_gm = request.continues and not ctx.asker.is_gm
        return Heard.OUTCOME if witnessed or answers_the_gm else Heard.NOTHING
    return Heard.NOTHING if ctx.play.secret and not witnessed else Heard.ALL


def audible(ctx: Context, request: Request) -> list[Event]:
    """What the table hears of the story."""
    return secrecy.audible(ctx.play.events, veils(ctx), heard(ctx, request))


def is_told_to_its_scene(ctx: Context, request: Request) -> bool:
    is_quiet = request.voice is Voice.QUIET or stays_here(ctx, request)
    return heard(ctx, request) is not Heard.NOTHING and not is_quiet
