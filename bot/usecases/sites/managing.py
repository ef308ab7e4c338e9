"""/site create, edit, reset, download and delete."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import ClassVar

from bot.context.context import Context
from bot.context.posts import Post, Posts, reply
from bot.context.request import Reading, Request, Sender, Text, Upload, UseCase, Voice
from bot.context.unit_of_work import UnitOfWork
from bot.formats import site_files, site_forms
from bot.formats.map_files import MapFile
from bot.formats.site_files import SiteFile
from bot.rules.ground import cache
from bot.rules.model import limits
from bot.rules.model.maps import SceneMap
from bot.rules.model.sites import Plan
from bot.rules.model.visits import Site
from bot.rules.model.vocabulary import Name
from bot.rules.sites import replanning
from bot.store import maps
from bot.text.names import fold, quoted, words
from bot.text.refusal import Refusal
from bot.usecases import map_library, templates
from bot.usecases.battle_map import Across
from bot.usecases.sheet import dismiss
from bot.usecases.visits import library
from bot.usecases.visits.library import Which
from bot.views.reports import File, Page, SitePanel

_UNNAMED = "Site"


class _FromAFile(Upload):
    sender = Sender.GM
    voice = Voice.GM
    offers_undo = True
    most_bytes: ClassVar[int] = limits.MAP_BYTES

    content: bytes = b""
    name: Name | None = None
    columns: Across | None = None
    rows: Across | None = None

    def read(self, work: UnitOfWork) -> UseCase:
        if not self.content:
            if self.columns or self.rows:
                raise Refusal("Only a picture takes columns and rows. Send one, or leave them out.")
            return partial(self.take, None)
        tables = work.play.tables
        return partial(
            self.take, site_files.read(self.content, tables, _UNNAMED, self.columns, self.rows)
        )

    async def take(self, file: SiteFile | None, ctx: Context) -> Posts:
        raise NotImplementedError


async def _on_its_map(ctx: Context, file: SiteFile) -> SceneMap:
    """Store the map of a file that has one."""
    drawn = file.map
    assert drawn
    await maps.save(ctx.work.store, drawn.key, *drawn)
    await ctx.work.admit_layout(drawn.key, drawn.layout)
    return SceneMap(key=drawn.key, name=file.map_name or file.plan.name)


async def _map_named(ctx: Context, name: str) -> MapFile:
    """A saved or ready-made map, or the one that a site is on."""
    for site_id in await ctx.work.sites.names() if not map_library.index(ctx).exact(name) else ():
        site = await ctx.work.sites.load(site_id)
        if site and fold(site.remains.map.name) == fold(name):
            return await map_library.stored(ctx, site.remains.map.key, name)
    return await map_library.file_of(ctx, name)


async def _whole(ctx: Context, file: SiteFile) -> SiteFile:
    """With its map, and with each foe's template under its full name."""
    if not file.map:
        file = site_files.on_map(file, await _map_named(ctx, file.map_name), ctx.tables)
    index = templates.templates(ctx)
    foes = []
    for foe in file.plan.foes:
        if not (found := [foe.template] if foe.stats else index.exact(foe.template)):
            near = index.candidates(foe.template) or index.suggestions(foe.template)
            raise Refusal(
                f"foes: {quoted(foe.name)} at {foe.at.name} needs a template, and none is called "
                f"{quoted(foe.template)}. {f'Did you mean {near[0]}? ' if near else ''}"
                "Give one as template, or make it with /npc save."
            )
        foes.append(foe.model_copy(update={"template": found[0]}))
    return SiteFile(
        file.plan.model_copy(update={"foes": tuple(foes)}), file.map, file.map_name, file.remarks
    )


def _fresh(ctx: Context, site_id: int, plan: Plan, drawn: SceneMap) -> Site:
    floor = cache.floor_plan(ctx.play.layouts[drawn.key])
    ctx.play.grounds.pop(site_id, None)
    ctx.play.sites[site_id] = Site(
        id=site_id, plan=plan, remains=replanning.untouched(plan, floor, drawn)
    )
    return ctx.play.sites[site_id]


def _shown(site: Site, *remarks: str) -> Post:
    return reply(SitePanel(site.id, remarks=remarks), replaces=True)


class CreateSite(_FromAFile):
    map: Text = ""

    async def take(self, file: SiteFile | None, ctx: Context) -> Post:
        if file and file.map and self.map:
            raise Refusal("That gives both a file and a map. Leave one out.")
        if not (file or self.map):
            raise Refusal("Send a site's file, a One Page Dungeon or a map, or name a map.")
        if file and self.map:
            file = replace(file, map_name=self.map)
        if not file:
            name = map_library.index(ctx).pick(self.map)
            file = SiteFile(Plan(name=name), None, name)
        file = await _whole(ctx, file)
        name = self.name or file.plan.name
        if name == _UNNAMED and not self.name:
            name = await library.free_name(ctx, _UNNAMED)
        site = await add(ctx, file, name)
        ctx.play.begin(f"The site {name} is made")
        return _shown(site, *file.remarks)


async def add(ctx: Context, file: SiteFile, name: str) -> Site:
    """Put a site in the campaign, from a file that has its map."""
    await library.require_room(ctx)
    await library.require_free(ctx, name)
    file = replace(file, plan=file.plan.model_copy(update={"name": name}))
    return _fresh(ctx, ctx.play.new_id(), file.plan, await _on_its_map(ctx, file))


class EditSite(_FromAFile):
    site: Which = ""
    light: Text = ""

    async def take(self, file: SiteFile | None, ctx: Context) -> Post:
        site = await library.find(ctx, self.site, needs_its_map=file is None)
        changes: dict[str, object] = {"name": self.name or site.name}
        changes |= {"light": site_forms.light_named(self.light)} if self.light else {}
        if not (file or self.name or len(changes) > 1):
            return _shown(site)
        ctx.play.begin(f"The site {site.name} is changed")
        file = file and await _whole(ctx, file)
        plan = (file.plan if file else site.plan).model_copy(update=changes)
        remarks = list(file.remarks) if file else []
        plan = await library.renamed(ctx, site, plan)
        if file and (drawn := await _on_its_map(ctx, file)).key != site.remains.map.key:
            await _empty(ctx, site)
            remarks.append("Its map is new, so it starts afresh. /undo brings the old one back.")
            return _shown(_fresh(ctx, site.id, plan, drawn), *remarks)
        return _shown(library.replan(ctx, site, plan), *remarks)


async def _empty(ctx: Context, site: Site) -> None:
    """Clear away the NPCs who wait in a site, but for any that the GM chose to keep."""
    library.require_unvisited(ctx, site)
    for npc in await ctx.work.load(site.remains.progress.resting):
        if npc.extra and npc.npc and not npc.fighter:
            dismiss(ctx, npc)


async def delete(ctx: Context, site: Site) -> None:
    await _empty(ctx, site)
    del ctx.play.sites[site.id]


class _Drastic(Request):
    sender = Sender.GM
    voice = Voice.GM
    offers_undo = True

    site: Which = ""


class ResetSite(_Drastic):
    async def run(self, ctx: Context) -> Post:
        site = await library.find(ctx, self.site)
        ctx.play.begin(f"The site {site.name} is reset")
        await _empty(ctx, site)
        fresh = _fresh(ctx, site.id, site.plan, site.remains.map)
        return _shown(fresh, "It is as you prepared it. /undo takes this back.")


class DeleteSite(_Drastic):
    async def run(self, ctx: Context) -> Page:
        site = await library.find(ctx, self.site, needs_its_map=False)
        ctx.play.begin(f"The site {site.name} is deleted")
        await delete(ctx, site)
        return Page(f"{site.name} is deleted", ["Undo brings it back whole."])


class DownloadSite(Reading):
    sender = Sender.GM

    site: Which = ""

    async def run(self, ctx: Context) -> Page:
        site = await library.find(ctx, self.site)
        drawn = site.remains.map
        layout = cache.floor_plan(ctx.play.layouts[drawn.key]).layout
        content = await asyncio.to_thread(
            site_files.write, site.plan, layout, drawn.name, ctx.tables
        )
        lines = ["It is the site as you prepared it. /site edit takes it back, changed."]
        if not layout.rows:
            lines.append(f"It names its map, {drawn.name}. /gm export has the picture too.")
        stem = "-".join(word for word in words(site.name) if word.isascii() and word.isalnum())
        return Page(site.name, lines, files=[File(f"{stem or 'site'}.toml", content)])
