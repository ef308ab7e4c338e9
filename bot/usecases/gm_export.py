"""/gm export: the whole server, its roster, or a template for one."""

import asyncio
from enum import StrEnum

from bot.context.context import Context
from bot.context.request import Reading, Sender
from bot.formats import roster, server_json_writer
from bot.formats.map_files import MapFile
from bot.formats.server_json_writer import Media
from bot.rules.model.character import Character
from bot.store import maps, media
from bot.views.reports import File, Page


def counted(characters: list[Character]) -> str:
    return "1 character" if len(characters) == 1 else f"{len(characters)} characters"


async def _maps_in_use(ctx: Context) -> list[MapFile]:
    laid = [ctx.play.scenes[scene_id].map for scene_id in ctx.work.running]
    laid += [site.remains.map for site in ctx.play.sites.values()]
    keys = dict.fromkeys([*ctx.play.party.maps.values(), *(one.key for one in laid if one)])
    return [
        MapFile(layout, await maps.picture(ctx.work.store, key))
        for key in keys
        if (layout := await maps.layout(ctx.work.store, key))
    ]


async def _media_in_use(ctx: Context, everyone: list[Character]) -> list[Media]:
    keys = [character.portrait for character in everyone]
    keys += [key for x in ctx.play.party.handouts for key in (x.text, x.picture)]
    return [Media(*stored) for stored in sorted((await media.load(ctx.work.store, keys)).items())]


class What(StrEnum):
    SERVER = "server"
    ROSTER = "roster"
    TEMPLATE = "template"


class Export(Reading):
    sender = Sender.GM

    what: What = What.SERVER

    async def run(self, ctx: Context) -> Page:
        if self.what is What.TEMPLATE:
            text = "Fill in a row for each character, and send it with /gm import."
            return Page(
                "Roster template",
                [text],
                files=[File("roster.csv", roster.template(ctx.tables))],
            )
        everyone = sorted(await ctx.work.load(ctx.work.roster), key=lambda one: one.chosen)
        if self.what is What.ROSTER:
            rows = [one for one in everyone if not one.template]
            content = await asyncio.to_thread(roster.write, rows, ctx.tables)
            text = "Ratings and catalog gear, hidden NPCs included. what:server saves everything."
            return Page("Roster", [text], files=[File("roster.csv", content)])
        work = ctx.work
        sites = [await work.sites.load(site_id) for site_id in await work.sites.names()]
        scenes = [ctx.play.scenes[scene_id] for scene_id in work.running]
        parts = await asyncio.to_thread(
            server_json_writer.write,
            work.settings.house_rules,
            work.replacements,
            [*everyone, *scenes, *filter(None, sites)],
            ctx.play.party,
            await _maps_in_use(ctx),
            await _media_in_use(ctx, everyone),
        )
        lines = [
            f"{counted(everyone)}, with running scenes, sites, tables, rules and GM's secrets."
        ]
        if len(parts) == 1:
            return Page("Server export", lines, files=[File("kingsmark-server.json", parts[0])])
        lines.append(f"It takes {len(parts)} files. Send each of them to /gm import.")
        files = [File(f"kingsmark-server-{n}.json", part) for n, part in enumerate(parts, 1)]
        return Page("Server export", lines, files=files)
