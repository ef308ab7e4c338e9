"""Finding a campaign's sites, and loading one with its map."""

from itertools import chain, count
from typing import Annotated

from pydantic import Field

from bot.context import introductions
from bot.context.context import Context
from bot.rules.core.play import Play
from bot.rules.model import limits
from bot.rules.model.character import Scene
from bot.rules.model.sites import Plan
from bot.rules.model.visits import Site
from bot.rules.sites import replanning, visiting
from bot.text.names import Index, fold
from bot.text.refusal import Refusal
from bot.views import site_pages

Which = Annotated[str, Field(max_length=limits.TEXT)] | int
"""A site: by name as someone typed it, or by id from one request to another."""


async def index(ctx: Context) -> Index[int]:
    names = await ctx.work.sites.names()
    return Index("site", [(name, key) for key, name in names.items()], "/site create makes one.")


async def find(ctx: Context, which: Which, *, needs_its_map: bool = True) -> Site:
    """With no name, the one that the caller's scene is in, or else the only one."""
    if which == "":
        here = ctx.play.scenes.get(ctx.asker.current_scene or 0)
        names = await ctx.work.sites.names()
        which = (here and here.site) or (next(iter(names)) if len(names) == 1 else "")
    if which == "":
        raise Refusal("Say which site. /site show lists them, and /site create makes one.")
    site_id = which if isinstance(which, int) else (await index(ctx)).pick(which)
    if not (site := await ctx.work.load_site(site_id)):
        raise Refusal("That site has been deleted. /site show lists the others.")
    if needs_its_map and site.remains.map.key not in ctx.play.layouts:
        raise Refusal(
            f"The map of {site.name} is missing. Import the rest of its export, or send its file "
            "with /site edit."
        )
    if visitor := visiting.visitor_of(ctx.play, site):
        await ctx.work.load_scene(visitor.id)
    return site


async def named(ctx: Context, name: str) -> int | None:
    names = await ctx.work.sites.names()
    return next((key for key, known in names.items() if fold(known) == fold(name)), None)


async def require_free(ctx: Context, name: str, but: int | None = None) -> None:
    if await named(ctx, name) not in {None, but}:
        raise Refusal(f"There is already a site called {name}. Choose another name.")


def require_unvisited(ctx: Context, site: Site) -> None:
    if visitor := visiting.visitor_of(ctx.play, site):
        raise Refusal(
            f"{site.name} is being explored in the scene {visitor.name}. End that scene first."
        )


async def require_room(ctx: Context) -> None:
    if len(await ctx.work.sites.names()) >= limits.SITES:
        raise Refusal(f"A campaign keeps {limits.SITES} sites. Make room with /site delete.")


async def free_name(ctx: Context, wanted: str) -> str:
    """That name, with a number if it is taken."""
    taken = set(map(fold, (await ctx.work.sites.names()).values()))
    numbered = (introductions.numbered(wanted, number) for number in count(2))
    return next(
        name for name in chain([wanted[: limits.NAME]], numbered) if fold(name) not in taken
    )


def replan(ctx: Context, site: Site, plan: Plan) -> Site:
    """During a visit the change goes on that scene's undo stack, since it may change the scene."""
    if visitor := visiting.visitor_of(ctx.play, site):
        ctx.response.scene = visitor.id
    return replanning.replan(ctx.play, site, plan)


async def renamed(ctx: Context, site: Site, plan: Plan) -> Plan:
    """Let a site take its new plan's name. Stairs that led to it go on doing so."""
    if plan.name == site.name:
        return plan
    await require_free(ctx, plan.name, but=site.id)

    def relinked(old: Plan) -> Plan:
        stairs = tuple(
            x.model_copy(update={"to": plan.name}) if fold(x.to or "") == fold(site.name) else x
            for x in old.stairs
        )
        return old.model_copy(update={"stairs": stairs})

    for site_id in await ctx.work.sites.names():
        if site_id != site.id and (other := await ctx.work.sites.load(site_id)):
            ctx.play.sites[site_id] = other.model_copy(update={"plan": relinked(other.plan)})
    return relinked(plan)


def room_index(play: Play, scene: Scene) -> Index[int]:
    """For the GM: by number, or by name."""
    labels = site_pages.room_labels(play, scene).items()
    entries = [
        (name, n) for n, label in labels for name in (label, *label.split(" · "), f"Room {n}")
    ]
    return Index("room", entries, "The GM's picture has their numbers.")
