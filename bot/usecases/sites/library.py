"""Finding a campaign's sites, and loading one with its map."""

from typing import Annotated

from pydantic import Field

from bot.context.context import Context
from bot.rules.model import limits
from bot.rules.model.visits import Site
from bot.rules.sites import visiting
from bot.text.names import Index, fold
from bot.text.refusal import Refusal

Which = Annotated[str, Field(max_length=limits.TEXT)] | int
"""A site: by name as someone typed it, or by id from one request to another."""


async def index(ctx: Context) -> Index[int]:
    names = await ctx.work.sites.names()
    return Index("site", [(name, key) for key, name in names.items()], "/site create makes one.")


async def find(ctx: Context, which: Which) -> Site:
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
    if site.remains.map.key not in ctx.play.layouts:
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
