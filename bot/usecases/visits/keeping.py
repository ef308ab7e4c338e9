"""After a scene on a plain map: keeping the place as a site, and the foes that were never met."""

from itertools import chain, count

from bot.context import introductions, reversal
from bot.context.context import Context
from bot.context.posts import Post, reply
from bot.context.request import Request, Sender, Voice
from bot.rules import scenes
from bot.rules.core import belongings, prepared, sight
from bot.rules.model import limits
from bot.rules.model.character import Character, Scene
from bot.rules.model.sites import Plan
from bot.rules.model.visits import Body, Site
from bot.rules.sites import sleepers, visiting
from bot.store import journal
from bot.store.offer import Offer, Tone
from bot.text.names import first_few, fold, series
from bot.text.refusal import Refusal
from bot.usecases.sheet import dismiss
from bot.usecases.visits import library
from bot.views.reports import Page, SitePanel

LOOT = "loot"
"""The group of the choices that take a scene's loot."""


def unmet(npcs: list[Character]) -> list[Character]:
    """Those that would be cleared away, though the party has never seen them."""
    return [npc for npc in npcs if npc.extra and npc.alive and npc.secret and not npc.met]


def stage(scene: Scene, npcs: list[Character]) -> list[str]:
    """Keep them as a staged encounter. Returns what to tell the GM."""
    name = f"Left in {scene.name}"[: limits.NAME].strip()
    for npc in npcs:
        npc.encounter = name
    names = series(first_few([npc.name for npc in npcs], 12))
    return [f"Never met, and so staged as “{name}”: {names}."] if npcs else []


def offers(staged: list[Character]) -> list[Offer]:
    keep = Offer.of("Keep as a site", KeepAsSite(), Tone.PRIMARY)
    discard = Offer.of("Discard the unmet", DiscardUnmet(characters=[npc.id for npc in staged]))
    return [keep, discard] if staged else [keep]


class DiscardUnmet(Request):
    sender = Sender.GM
    voice = Voice.GM
    offers_undo = True

    characters: list[int]

    async def run(self, ctx: Context) -> Page:
        if not (staged := [npc for npc in await ctx.work.load(self.characters) if npc.encounter]):
            raise Refusal("They are in a site or a scene by now, or gone already.")
        ctx.play.begin("Those who were never met are discarded")
        for npc in staged:
            dismiss(ctx, npc)
        return Page(f"Discarded {series(first_few([npc.name for npc in staged], 12))}")


class KeepAsSite(Request):
    """It is made from the scene and its NPCs as they were just before the end."""

    sender = Sender.GM
    voice = Voice.GM
    offers_undo = True

    async def run(self, ctx: Context) -> Post:
        ending = ctx.require_source().row
        reversal.require_recent(ending)
        images = [x for x in await reversal.images_of(ctx, ending.id) if x.before]
        scene = next(Scene.model_validate_json(x.before or "") for x in images if x.kind == "scene")
        cast = [
            Character.model_validate_json(x.before or "") for x in images if x.kind == "character"
        ]
        await library.require_room(ctx)
        assert scene.map
        name = scene.map.name if scene.name == "Action Scene" else scene.name
        name = await library.free_name(ctx, name)
        scene.progress = prepared.progress_of(scene)
        scene.progress.apart = []
        scene.lying = []  # The end gave all of it back.
        was_looted = await journal.was_pressed(ctx.work.store, f"{ending.id}:{LOOT}")
        for member in cast:
            await _take_in(ctx, scene, member, was_looted=was_looted)
        plan = Plan(name=name, light=sight.ambient(scene))
        site = Site(id=ctx.play.new_id(), plan=plan, remains=visiting.remains_in(scene))
        ctx.play.sites[site.id] = site
        await library.find(ctx, site.id)
        ctx.play.begin(f"{name} is kept as a site")
        return reply(
            SitePanel(site.id, remarks=("/scene start site takes it up where it was left.",))
        )


async def _take_in(ctx: Context, scene: Scene, was: Character, *, was_looted: bool) -> None:
    """Put one of a scene's cast where it stood, as far as it belongs to the place."""
    progress = prepared.progress_of(scene)
    berth = progress.resting.pop(was.id, None)
    if not (at := was.at or (berth and berth.at)):
        return
    if was.is_of_the_party:
        progress.left_at = progress.left_at or at
        return
    if was_looted and was.helpless and not was.secret:
        belongings.strip(was)
    if was.extra and not was.alive:
        progress.bodies += (
            [] if was.secret else [Body(at=at, name=was.name, items=belongings.loot_of(was))]
        )
        return
    npc = next(iter(await ctx.work.load([was.id])), None) or _brought_back(ctx, was)
    if not npc.fighter:
        npc.encounter = None
        progress.resting[npc.id] = sleepers.berth_of(npc, at)


def _brought_back(ctx: Context, npc: Character) -> Character:
    npc.pending = None
    scenes.put_aside(ctx.play.unheard(), ctx.work.add(npc))
    taken = {fold(x.name) for x in ctx.work.listings.values() if x.id != npc.id and not x.secret}
    names = (introductions.numbered(npc.stem or npc.name, number) for number in count(2))
    npc.name = next(name for name in chain([npc.name], names) if fold(name) not in taken)
    return npc
