"""/scene end, with its recap, its loot, and keeping an NPC that it cleared away."""

import asyncio
from functools import partial
from typing import NamedTuple

from bot.context import lookup, reversal
from bot.context.context import Context
from bot.context.posts import Post, To, reply
from bot.context.request import Request, Sender, Text, Voice
from bot.rules import scenes
from bot.rules.core import belongings, litter, prepared, states
from bot.rules.model import conditions as c
from bot.rules.model import limits
from bot.rules.model.belongings import Party
from bot.rules.model.character import Character, Scene
from bot.rules.model.events import Call, Nudged
from bot.rules.sites import spoils, visiting
from bot.store import journal
from bot.store.database import Database
from bot.store.offer import Offer
from bot.store.sql import Scope
from bot.text.names import fold, index_of, series
from bot.text.refusal import Refusal
from bot.usecases.belongings import ShowParty, sharers
from bot.usecases.newcomer import PlayAdventure
from bot.usecases.recap import ShowRecap
from bot.usecases.rest import Rest
from bot.usecases.scene import Staging
from bot.usecases.sites import managing
from bot.usecases.visits import keeping, stirring
from bot.views import history, secrecy
from bot.views.reports import Later, Page, Recap
from bot.views.viewer import GM, TABLE

_PRISONERS_AS_BUTTONS = 4


class EndScene(Staging):
    sender = Sender.GM_OR_A_PARTY_WITH_NONE

    scene: int | None = None
    lost: Text = ""
    """What stays on the ground for good, or "all"."""

    async def run(self, ctx: Context) -> list[Post]:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        return await close(ctx, scene, self.lost)


async def close(ctx: Context, scene: Scene, lost: str = "") -> list[Post]:
    """End a scene. Returns its recaps."""
    fighters = ctx.play.fighters(scene)
    cast = list({x.id: x for x in (*fighters, *await ctx.work.load(scene.left))}.values())
    ctx.play.begin_for_all(f"The end of {scene.name}")
    if lost:
        _lose(ctx, scene, lost)
    before = [ctx.known(viewer) for viewer in (TABLE, GM)]
    ctx.response.veils = secrecy.veils_of(fighters)
    gone, offers, remarks = await _part_with_the_place(ctx, scene)
    offers.append(Offer.of("Rest", Rest()))
    scenes.end(ctx.play, scene)
    for_the_table, for_the_gm = (
        history.ending(known, ctx.known(known.viewer), scene, cast) for known in before
    )
    for character in gone:
        ctx.work.remove(character)
    states.tidy(ctx.play.unheard())
    await _recall_the_marked(ctx)
    recap = partial(_recap, ctx.campaign, await journal.last_id(ctx.work.store))
    return [
        Post(To.TABLE, Later(partial(recap, for_the_table)), _what_next(scene)),
        Post(To.GM, Later(partial(recap, for_the_gm._replace(remarks=remarks))), offers),
    ]


def _what_next(scene: Scene) -> list[Offer]:
    story = Offer.of("Previously…", ShowRecap()).kept()
    return (
        [story, Offer.of("Play again", PlayAdventure(asks=True)).kept()]
        if scene.runs_itself
        else []
    )


def _lose(ctx: Context, scene: Scene, lost: str) -> None:
    names = list(dict.fromkeys(lying.item.name for lying in litter.in_scene(ctx.play, scene)))
    if not names:
        raise Refusal("Nothing is on the ground to be lost. Leave that option out.")
    if fold(lost) not in {"all", "everything"}:
        names = index_of("thing on the ground", names).pick_many(lost)
    things = (x for x in litter.in_scene(ctx.play, scene) if x.item.name in names)
    noticed = [x.item.name for x in things if litter.is_noticed(ctx.play, scene, x)]
    litter.lose(ctx.play, scene, names)
    if noticed:
        ctx.play.note(f"Lost: {series(list(dict.fromkeys(noticed)))}.")


class _Parting(NamedTuple):
    gone: list[Character]
    """The NPCs that are to be cleared away."""
    offers: list[Offer]
    remarks: list[str]


async def _part_with_the_place(ctx: Context, scene: Scene) -> _Parting:
    """A site keeps what is its own. Anywhere else, it is taken or cleared away."""
    play, remarks = ctx.play, []
    if site := play.sites.get(scene.site or 0):
        stirring.forget(ctx, visiting.leave(play, scene))
    if site and scene.runs_itself:  # It was this party's own copy.
        await managing.delete(ctx, play.sites[site.id])
    elif site:
        remarks.append(
            f"{site.name} is as the party left it. /scene start site goes on from there."
        )
    resting = await ctx.work.load(prepared.progress_of(scene).resting)
    npcs = [*play.fighters(scene), *(npc for npc in resting if not npc.fighter)]
    litter.gather(play, scene)  # Before the loot is counted.
    is_a_plain_map = scene.map is not None and not site
    staged = keeping.unmet(npcs) if is_a_plain_map else []
    gone = [npc for npc in npcs if npc.extra and all(npc is not kept for kept in staged)]
    offers = _to_loot(npcs) + (keeping.offers(staged) if is_a_plain_map else []) + _to_keep(gone)
    return _Parting(gone, offers, remarks + keeping.stage(scene, staged))


async def _recap(
    campaign: int, last_entry: int, ending: history.Ending, database: Database
) -> Recap:
    async with database.read() as sql:
        store = Scope(sql, campaign)
        rows = await journal.up_to(store, ending.scene.id, last_entry, limits.RECAPPED)
    return await asyncio.to_thread(history.recap, ending, rows)


async def _recall_the_marked(ctx: Context) -> None:
    heroes = [entry.id for entry in ctx.work.roster.values() if entry.player and entry.alive]
    for one in await ctx.work.load(heroes[: limits.FIGHTERS]):
        if one.marked_for_death:
            text = f"{one} is Marked for Death, and dies this session or the next."
            ctx.play.emit(Nudged(call=Call.CERTAIN_DEATH, text=text, targets=[one.id]))


def _to_loot(fighters: list[Character]) -> list[Offer]:
    beaten = [foe for foe in fighters if spoils.is_beaten(foe) and belongings.loot_of(foe)]
    known = [foe.id for foe in beaten if not foe.secret]
    loot = Loot(characters=known, unknown=[foe.id for foe in beaten if foe.secret])
    ways = {"Take the loot": loot, "Share it out": loot.model_copy(update={"shared": True})}
    return [Offer.of(label, way, group=keeping.LOOT) for label, way in ways.items() if beaten]


async def _as_it_was(ctx: Context, ending: int, character: int) -> Character | None:
    """An NPC that the scene's end cleared away."""
    images = await reversal.images_of(ctx, ending)
    doc = next(
        (x.before for x in images if x.key == ("character", character) and not x.after), None
    )
    return Character.model_validate_json(doc) if doc else None


class Loot(Request):
    sender = Sender.GM
    voice = Voice.SCENE
    offers_undo = True

    characters: list[int]
    unknown: list[int] = []
    """The beaten whom the party never found. Theirs is taken only if the GM says."""
    source: int | None = None
    """The scene's end, where that is not the card that this is on."""
    shared: bool = False

    async def run(self, ctx: Context) -> list[Post]:
        row = await journal.entry(ctx.work.store, self.source or ctx.require_source().row.id)
        if not row or row.undone:
            raise Refusal("That scene's end has been undone.")
        await ctx.work.load([*self.characters, *self.unknown])
        await ctx.work.load_scene(row.scene)  # For its thread, where this is told.
        ctx.response.scene = row.scene
        taken = Party()  # A store of its own, where like things are counted together.
        for character in self.characters:
            fallen = ctx.play.find(character) or await _as_it_was(ctx, row.id, character)
            for item in belongings.strip(fallen) if fallen else ():
                belongings.receive(taken, item)
        left = await self._left_behind(ctx, row.id)
        if not taken.items and left:
            return [reply(left[0].report, *left[0].offers)]
        if not taken.items:
            raise Refusal("There is nothing left to take. /sheet item adds anything by hand.")
        ctx.play.begin("The loot is shared out" if self.shared else "Loot, for the party store")
        spoils.stow(ctx.play, taken.items, await sharers(ctx) if self.shared else [])
        ctx.play.note("/party lists the store, and /give takes from it.")
        return [Post(To.TABLE, offers=[Offer.of("Party store", ShowParty()).kept()]), *left]

    async def _left_behind(self, ctx: Context, ending: int) -> list[Post]:
        unfound = [ctx.play.find(npc) or await _as_it_was(ctx, ending, npc) for npc in self.unknown]
        if not (names := [npc.name for npc in unfound if npc]):
            return []
        page = Page("Not looted", [f"The party never found {series(names)}."])
        rest = Loot(characters=self.unknown, source=ending)
        return [Post(To.GM, page, [Offer.of("Take theirs too", rest, group="the rest")])]


def _to_keep(gone: list[Character]) -> list[Offer]:
    """A button for each prisoner, and a list of the others who are alive."""
    living = [one for one in gone if one.alive]
    held = [one for one in living if one.has(c.BOUND, c.HOSTAGE, *c.HOLDS)][:_PRISONERS_AS_BUTTONS]
    offers = {one.id: Offer.of(f"Keep {one.name}", Keep(character=one.id)) for one in living}
    listed = [offers[one.id].listed_in("Keep an NPC…") for one in living if one not in held]
    return [*(offers[one.id] for one in held), *listed]


class Keep(Request):
    sender = Sender.GM
    voice = Voice.GM
    continues = True

    character: int

    async def run(self, ctx: Context) -> Page:
        row = ctx.require_source().row
        npc = await _as_it_was(ctx, row.id, self.character)
        if not npc or self.character in ctx.work.roster:
            raise Refusal("That NPC is here already, or has been gone too long.")
        looted = await journal.was_pressed(ctx.work.store, f"{row.id}:{keeping.LOOT}")
        if looted and _to_loot([npc]) and not npc.secret:
            belongings.strip(npc)
        if not npc.secret:
            lookup.require_free(ctx, [npc.name])
        npc.extra, npc.pending = False, None
        scenes.put_aside(ctx.play, ctx.work.add(npc))
        ctx.response.scene = row.scene
        ctx.play.begin(f"{npc} is kept", npc)
        return Page(f"{npc.name} is kept", ["Wounds and bonds stay. /scene add brings them back."])
