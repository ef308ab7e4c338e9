"""The fights that can be forecast. Each source finds one by name, and says who stands where."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.context import lookup
from bot.context.context import Context
from bot.formats import map_grid
from bot.formats.map_files import MapFile
from bot.rules import scenes
from bot.rules.ground import cache
from bot.rules.model.character import PARTY, Character, Scene
from bot.rules.model.maps import SceneMap
from bot.text.names import Index, index_of
from bot.text.refusal import Refusal
from bot.usecases import map_library

THIS_FIGHT = "this fight"


class Lineup(NamedTuple):
    """Its records are only read."""

    scene: Scene
    """With its map, whose layout is in play, and its situation."""
    fighters: list[Character]
    """Each with an id of its own. One with no square starts where the map puts its side."""


class Source(NamedTuple):
    names: Callable[[Context], list[str]]
    lineup: Callable[[Context, str], Awaitable[Lineup]]


async def party(ctx: Context) -> list[Character]:
    """Those who would be brought into a new fight, as they are now but in no scene."""
    entries = lookup.collectives(ctx, lookup.ANYWHERE)[PARTY]
    members = await ctx.work.load(entry.id for entry in entries if not entry.secret)
    copies = ctx.game.copy().play
    for member in (copies.characters[member.id] for member in members if member.fighter):
        member.pending = None
        scenes.put_aside(copies, member)
    return [copies.characters[member.id] for member in members]


def new_scene(name: str) -> Scene:
    return Scene(id=0, name=name, incident=0)


def _takes_part(fighter: Character) -> bool:
    """Not an NPC who sleeps unknown, nor a hero whose death is no longer a matter of chance."""
    return not (fighter.secret and fighter.unaware) if fighter.npc else fighter.alive


async def _this_fight(ctx: Context, _: str) -> Lineup:
    scene = await lookup.scene(ctx)
    if scene.chase:
        raise Refusal("A chase cannot be forecast. Ask again once it has ended.")
    return Lineup(scene, list(filter(_takes_part, ctx.play.fighters(scene))))


def _staged_names(ctx: Context) -> list[str]:
    return sorted({entry.encounter for entry in ctx.work.roster.values() if entry.encounter})


async def _borrowed(ctx: Context, text: str) -> SceneMap:
    """A saved or a ready-made map, as it was drawn. Unlike laying it, this stores nothing."""
    name = map_library.index(ctx).pick(text)
    if key := ctx.play.party.maps.get(name):
        file = await map_library.stored(ctx, key, name)
    else:
        file = MapFile.of(map_grid.read(map_grid.ready_made()[name]))
        key = file.key
        await ctx.work.admit_layout(key, file.layout)
    return SceneMap(key=key, name=name, fog=cache.floor_plan(file.layout).layout.fog)


async def _staged(ctx: Context, name: str) -> Lineup:
    scene = new_scene(name)
    if staged_map := ctx.play.party.staged_maps.get(name):
        scene.map = await _borrowed(ctx, staged_map)
    foes = await ctx.work.load(x.id for x in ctx.work.roster.values() if x.encounter == name)
    return Lineup(scene, [*await party(ctx), *foes])


SOURCES = [Source(lambda _: [THIS_FIGHT], _this_fight), Source(_staged_names, _staged)]
"""Where two have a fight of one name, the earlier is meant."""


def index(ctx: Context) -> Index[str]:
    names = dict.fromkeys(name for source in SOURCES for name in source.names(ctx))
    return index_of("fight", names, "Use “this fight”, or stage one with /npc add encounter:…")


async def find(ctx: Context, text: str) -> tuple[str, Lineup]:
    name = index(ctx).pick(text)
    source = next(source for source in SOURCES if name in source.names(ctx))
    return name, await source.lineup(ctx, name)
