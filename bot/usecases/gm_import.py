"""/gm import: many characters from a spreadsheet or stat blocks, or a whole server."""

from collections import defaultdict
from functools import partial

from bot.context import lookup
from bot.context.context import Context
from bot.context.request import Sender, Upload, UseCase, Voice
from bot.context.unit_of_work import UnitOfWork
from bot.formats import roster, statline, uploads
from bot.formats.arrivals import Roster
from bot.formats.map_files import MapFile
from bot.formats.server_json import InPlay, Role, ServerFile, read_server
from bot.rules import scenes
from bot.rules.core import belongings, states
from bot.rules.model import clock, ids, limits
from bot.rules.model.belongings import Party
from bot.rules.model.character import Character, Scene
from bot.rules.model.house_rules import HouseRules
from bot.rules.model.sheet import Sheet
from bot.rules.model.stats import Group
from bot.rules.sites import visiting
from bot.store import maps, media
from bot.store.records import Place
from bot.text.names import first_few, fold, quoted, series
from bot.text.refusal import Refusal
from bot.usecases.gm_export import counted
from bot.usecases.sheet import edits_since
from bot.usecases.sheet_import import REMARKS_SHOWN, amend
from bot.usecases.visits import library
from bot.views.reports import Fact, Page, Section

_READ_SHOWN = 40


class Import(Upload):
    sender = Sender.GM
    voice = Voice.GM
    offers_undo = True

    replace: bool = False
    hidden: bool = False

    def read(self, work: UnitOfWork) -> UseCase:
        if not uploads.is_json(self.content):
            return partial(self._take_roster, roster.read_roster(self.content, work.play.tables))
        server, _, characters = read_server(uploads.decode(self.content, limits.SERVER_FILE_BYTES))
        drawn = {file.key: file for file in (one.checked() for one in server.maps)}
        return partial(self._take_server, server, characters, drawn, server.checked_media())

    async def _namesakes(self, ctx: Context, arrivals: list[Character]) -> list[Character | None]:
        """For each arrival, the character that it overwrites."""
        here = defaultdict(list)
        for entry in lookup.known(ctx, templates=True):
            here[fold(entry.name), entry.template].append(entry)
        found = []
        for one in arrivals:
            alike = here[fold(one.name), one.template]
            likeliest = [entry for entry in alike if entry.player == one.player] or alike
            found.append(alike.pop(alike.index(likeliest[0])) if alike else None)
        clashes = [quoted(entry.name) for entry in found if entry]
        if clashes and not self.replace:
            names = series([*clashes[:8], "more"] if len(clashes) > 8 else clashes)
            raise Refusal(
                f"This campaign already has {names}, so nothing was imported. Rename them in the "
                "file, or add replace:True to overwrite them."
            )
        await ctx.work.load(entry.id for entry in found if entry)
        ctx.play.begin("Characters are imported")
        return [ctx.play.characters[entry.id] if entry else None for entry in found]

    def _admit(self, ctx: Context, character: Character) -> None:
        character.hidden |= self.hidden and character.npc
        if character.id not in ctx.work.roster:
            ctx.work.add(character)
            character.chosen = ctx.play.new_id()

    async def _take_roster(self, found: Roster, ctx: Context) -> Page:
        characters = [arrival.character for arrival in found.arrivals]
        read, overwritten = [], []
        namesakes = await self._namesakes(ctx, characters)
        for arrival, old in zip(found.arrivals, namesakes, strict=True):
            if old:
                before = old.model_copy(deep=True)
                amend(ctx, old, arrival)
                overwritten += _edits(ctx, before, old)
            else:
                read.append(_summary(ctx, arrival.character))
            self._admit(ctx, old or arrival.character)
        return Page(
            f"Imported {counted(characters)}",
            ["New ones are NPCs. /npc assign gives one to a player."] if read else [],
            [
                Section("Skipped or assumed", first_few(found.remarks, REMARKS_SHOWN)),
                Section("Overwritten", first_few(overwritten, REMARKS_SHOWN)),
                Section("New", first_few(read, _READ_SHOWN)),
            ],
        )

    async def _take_server(
        self,
        server: ServerFile,
        arrivals: list[Character],
        drawn: dict[str, MapFile],
        contents: dict[str, bytes],
        ctx: Context,
    ) -> Page:
        party = ctx.play.party
        self._take_settings(ctx, server)
        for key, file in drawn.items():
            await maps.save(ctx.work.store, key, *file)
        await media.save(ctx.work.store, contents)
        namesakes = await self._namesakes(ctx, arrivals)
        kept = {one.id: old.id for one, old in zip(arrivals, namesakes, strict=True) if old}
        if self.replace:
            kept |= _same_scenes(ctx, server.scenes)
        kept |= await self._same_sites(ctx, server, kept)
        records: list[ids.Record] = [*arrivals, *server.scenes, *server.sites]
        numbers = {old: kept.get(old) or ctx.play.new_id() for old in ids.used_by(records)}
        for record in records:
            ids.renumber(record, numbers.__getitem__)
        overwritten = []
        for arrival, old in zip(arrivals, namesakes, strict=True):
            if old:
                before = old.model_copy(deep=True)
                _overwrite(ctx, old, arrival)
                overwritten += _edits(ctx, before, old)
            self._admit(ctx, old or arrival)
        ctx.play.sites |= {site.id: site for site in server.sites}
        for scene in server.scenes:
            await _resume(ctx, scene)
        states.tidy(ctx.play)
        lines = ["Its tables and house rules are now in use."]
        if server.sites:
            lines.append(f"Sites: {series([site.name for site in server.sites])}.")
        if server.scenes:
            lines.append(f"Running again: {series([scene.name for scene in server.scenes])}.")
        lines += [
            f"{scene.name} has no map until you import the part of the export that holds it."
            for scene in server.scenes
            if scene.map and scene.map.key not in ctx.play.layouts
        ]
        changed = Section("Overwritten", first_few(overwritten, REMARKS_SHOWN))
        lost = Section(
            "Gone from the party", first_few(_lost(party, ctx.play.party), REMARKS_SHOWN)
        )
        return Page(f"Imported {counted(arrivals)}", lines, [changed, lost])

    async def _same_sites(
        self, ctx: Context, server: ServerFile, same_scenes: dict[int, int]
    ) -> dict[int, int]:
        """For each arriving site that has a namesake here, the id of the one that it overwrites."""
        same = {}
        for site in server.sites:
            if not (old := await library.named(ctx, site.name)):
                continue
            if not self.replace:
                raise Refusal(
                    f"This campaign already has the site {quoted(site.name)}, so nothing was "
                    "imported. Rename it with /site edit, or add replace:True to overwrite it."
                )
            here = await library.find(ctx, old, needs_its_map=False)
            visitor = visiting.visitor_of(ctx.play, here)
            if not (visitor and visitor.id in same_scenes.values()):
                library.require_unvisited(ctx, here)
            same[site.id] = old
        if len(await ctx.work.sites.names()) + len(server.sites) - len(same) > limits.SITES:
            raise Refusal(f"A campaign keeps {limits.SITES} sites. Make room with /site delete.")
        return same

    def _take_settings(self, ctx: Context, server: ServerFile) -> None:
        rules = server.house_rules
        differs = ctx.work.replacements not in ({}, server.tables)
        differs |= ctx.work.settings.house_rules not in (HouseRules(), rules)
        has_party = server.party != Party()
        differs |= has_party and ctx.play.party not in (Party(), server.party)
        if differs and not self.replace:
            raise Refusal(
                "This campaign has its own tables, house rules, clock, store or notes, and the "
                "file's differ, so nothing was imported. Add replace:True to overwrite them."
            )
        ctx.work.replace_tables(server.tables)
        if has_party or (self.replace and server.format > 1):
            ctx.play.party = server.party
        ctx.work.settings = ctx.work.settings.model_copy(update=dict(rules))


def _lost(before: Party, after: Party) -> list[str]:
    lines = [belongings.label(item) for item in before.items if item not in after.items]
    kept = [*after.notebook, *after.gm_notebook]
    lines += [f"Note: {x}" for x in (*before.notebook, *before.gm_notebook) if x not in kept]
    lines += [f"Map: {name}" for name, key in before.maps.items() if after.maps.get(name) != key]
    still_out = {handout.key for handout in after.handouts}
    lines += [f"Handout: {x.title}" for x in before.handouts if x.key not in still_out]
    if before.hours not in {0, after.hours}:
        lines.append(f"The date: {clock.date(before.hours)} → {clock.date(after.hours)}")
    return lines


def _summary(ctx: Context, character: Character) -> str:
    ratings = [statline.write(character, group, ctx.tables) for group in Group]
    counters = [
        f"{counter.label} {count}"
        for key, counter in statline.COUNTERS.items()
        if (count := getattr(character, key))
    ]
    gear = [item.name for items in (character.weapons, character.armor) for item in items]
    gear += map(belongings.label, character.items)
    return Fact(character.name, ", ".join(filter(None, [*ratings, *counters, *gear])) or "blank")


def _edits(ctx: Context, before: Character, character: Character) -> list[str]:
    return [Fact(character.name, "; ".join(edits_since(ctx, before, character)) or "no change")]


def _same_scenes(ctx: Context, arriving: list[Scene]) -> dict[int, int]:
    """A scene that is still running under its name is carried on in its own thread."""
    running = {ctx.play.scenes[scene_id].name: scene_id for scene_id in ctx.work.running}
    return {scene.id: running.pop(scene.name) for scene in arriving if scene.name in running}


def _overwrite(ctx: Context, character: Character, arrival: Character) -> None:
    """One who is in a scene here stays in it, unless the file has them in another."""
    here, there = character.fighter, arrival.fighter
    if here and there and here.scene != there.scene:
        scenes.leave(ctx.play, character)
    for key in (*Sheet.model_fields, *Role.model_fields, *InPlay.model_fields):
        setattr(character, key, getattr(arrival, key))
    character.fighter = there or here
    character.ledger = arrival.ledger


async def _resume(ctx: Context, scene: Scene) -> None:
    scene.gm = ctx.caller.user
    scene.turn = ctx.play.new_id()
    if scene.id in ctx.work.running:
        await ctx.work.load_scene(scene.id)
        ctx.play.scenes[scene.id] = scene
    else:
        await ctx.work.add_scene(scene, Place(scene.id, ctx.asker.require_home()))
    ctx.play.grounds.pop(scene.id, None)
    await ctx.work.load_map(scene)
