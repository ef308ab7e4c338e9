"""/scene end, with its recap, its loot, and keeping an NPC that it cleared away."""

import asyncio
from collections import Counter
from functools import partial

from bot.context import lookup, reversal
from bot.context.context import Context
from bot.context.request import Request, Voice
from bot.rules import scenes
from bot.rules.core import belongings, states
from bot.rules.model import conditions as c
from bot.rules.model import limits
from bot.rules.model.belongings import Item
from bot.rules.model.character import PARTY, Character
from bot.rules.model.events import Call, Nudged
from bot.store import journal
from bot.store.database import Database
from bot.store.offer import Offer
from bot.store.sql import Scope
from bot.text.refusal import Refusal
from bot.usecases.scene import Staging
from bot.views import history
from bot.views.reports import Later, Page, Recap

_PRISONERS_AS_BUTTONS = 4
_LOOT = "loot"


class EndScene(Staging):
    scene: int | None = None

    async def run(self, ctx: Context) -> Later:
        scene = await lookup.scene(ctx, self.scene)
        ctx.response.scene = scene.id
        fighters = ctx.play.fighters(scene)
        everyone = {one.id: one for one in (*fighters, *await ctx.work.load(scene.left))}
        gone = [one for one in fighters if one.extra]
        ctx.response.private_offers += _to_loot(fighters) + _to_keep(gone)
        ctx.play.begin(f"The end of {scene.name}")
        scenes.end(ctx.play, scene)
        for character in gone:
            ctx.work.remove(character)
        states.tidy(ctx.play.unheard())
        await _recall_the_marked(ctx)
        ending = history.Ending(scene, list(everyone.values()), gone)
        recap = partial(_recap, ending, ctx.campaign, await journal.last_id(ctx.work.store))
        ctx.response.public_report = True
        ctx.response.for_the_gm = Later(partial(recap, gm=True))
        return Later(partial(recap, gm=False))


async def _recap(
    ending: history.Ending, campaign: int, last_entry: int, database: Database, *, gm: bool
) -> Recap:
    async with database.read() as sql:
        store = Scope(sql, campaign)
        rows = await journal.up_to(store, ending.scene.id, last_entry, limits.RECAPPED)
    return await asyncio.to_thread(history.recap, ending, rows, gm=gm)


async def _recall_the_marked(ctx: Context) -> None:
    heroes = [entry.id for entry in ctx.work.roster.values() if entry.player and entry.alive]
    for one in await ctx.work.load(heroes[: limits.FIGHTERS]):
        if one.marked_for_death:
            text = f"{one} is Marked for Death, and dies this session or the next."
            ctx.play.emit(Nudged(call=Call.CERTAIN_DEATH, text=text, targets=[one.id]))


def _to_loot(fighters: list[Character]) -> list[Offer]:
    known = (one for one in fighters if one.npc and not one.kept_secret)
    foes = (one for one in known if one.team != PARTY and not one.bystander)
    beaten = [x.id for x in foes if (x.helpless or x.has(c.BOUND)) and belongings.loot_of(x)]
    return [Offer.of("Take the loot", Loot(characters=beaten), group=_LOOT)] if beaten else []


async def _as_it_was(ctx: Context, character: int) -> Character | None:
    """An NPC that the scene's end cleared away."""
    assert ctx.pressed
    images = await reversal.images_of(ctx, ctx.pressed.row.id)
    doc = next(
        (x.before for x in images if x.key == ("character", character) and not x.after), None
    )
    return Character.model_validate_json(doc) if doc else None


class Loot(Request):
    gm_only = True
    voice = Voice.SCENE
    offers_undo = True

    characters: list[int]

    async def run(self, ctx: Context) -> None:
        assert ctx.pressed
        await ctx.work.load(self.characters)
        await ctx.work.load_scene(ctx.pressed.row.scene)  # For its thread, where this is told.
        ctx.response.scene, taken = ctx.pressed.row.scene, Counter[str]()
        for character in self.characters:
            fallen = ctx.play.find(character) or await _as_it_was(ctx, character)
            for item in belongings.strip(fallen) if fallen else ():
                belongings.receive(ctx.play.party, item)
                taken[item.name] += item.count
        if not taken:
            raise Refusal("There is nothing left to take. /sheet item adds anything by hand.")
        ctx.play.begin("Loot, for the party store")
        ctx.play.note(", ".join(belongings.label(Item(name=k, count=n)) for k, n in taken.items()))
        ctx.play.note("/party lists the store, and /give takes from it.")


def _to_keep(gone: list[Character]) -> list[Offer]:
    """A button for each prisoner, and a list of the others who are alive."""
    living = [one for one in gone if one.alive]
    held = [one for one in living if one.has(c.BOUND, c.HOSTAGE, *c.HOLDS)][:_PRISONERS_AS_BUTTONS]
    offers = {one.id: Offer.of(f"Keep {one.name}", Keep(character=one.id)) for one in living}
    listed = [offers[one.id].listed_in("Keep an NPC…") for one in living if one not in held]
    return [*(offers[one.id] for one in held), *listed]


class Keep(Request):
    gm_only = True
    voice = Voice.GM
    continues = True

    character: int

    async def run(self, ctx: Context) -> Page:
        assert ctx.pressed
        npc = await _as_it_was(ctx, self.character)
        if not npc or self.character in ctx.work.roster:
            raise Refusal("That NPC is here already, or has been gone too long.")
        looted = await journal.was_pressed(ctx.work.store, f"{ctx.pressed.row.id}:{_LOOT}")
        if looted and _to_loot([npc]):
            belongings.strip(npc)
        if not npc.secret:
            lookup.require_free(ctx, [npc.name])
        npc.extra, npc.pending = False, None
        scenes.put_aside(ctx.play, ctx.work.add(npc))
        ctx.response.scene = ctx.pressed.row.scene
        ctx.play.begin(f"{npc} is kept", npc)
        return Page(f"{npc.name} is kept", ["Wounds and bonds stay. /scene add brings them back."])
