"""The fights that can be forecast. This one, a staged encounter, or a site's room."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from bot.context import lookup
from bot.context.context import Context
from bot.formats import map_grid
from bot.formats.map_files import MapFile
from bot.rules import scenes
from bot.rules.core import moves, prepared
from bot.rules.ground import cache
from bot.rules.model.character import PARTY, Character, Fighter, Scene
from bot.rules.model.maps import SceneMap
from bot.rules.model.squares import Square
from bot.rules.model.visits import Site
from bot.rules.rounds import battle_map
from bot.rules.sites import sleepers, visiting
from bot.text.names import Index, fold
from bot.text.refusal import Refusal
from bot.usecases import encounters, map_library
from bot.usecases.visits import library, stirring

THIS_FIGHT = "this fight"
_SITES_READ = 5


class Lineup(NamedTuple):
    """Its records are only read."""

    scene: Scene
    """With its map, whose layout is in play, and its situation."""
    fighters: list[Character]
    """Each with an id of its own. One with no square starts where the map puts its side."""


class Fight(NamedTuple):
    """With only a name, it is this fight or a staged encounter."""

    name: str
    site: int = 0
    room: int = 0


async def party(ctx: Context) -> list[Character]:
    """Those who would be brought into a new fight, as they are now but in no scene."""
    entries = lookup.collectives(ctx, lookup.ANYWHERE)[PARTY]
    members = await ctx.work.load(entry.id for entry in entries if not entry.secret)
    copies = ctx.game.copy().play
    for member in (copies.characters[member.id] for member in members if member.fighter):
        member.pending = None
        scenes.put_aside(copies, member)
    return [copies.characters[member.id] for member in members]


def _takes_part(fighter: Character) -> bool:
    """Not an NPC who sleeps unknown, nor a hero whose death is no longer a matter of chance."""
    return not (fighter.secret and fighter.unaware) if fighter.npc else fighter.alive


async def _this_fight(ctx: Context) -> Lineup:
    scene = await lookup.scene(ctx)
    if scene.chase:
        raise Refusal("A chase cannot be forecast. Ask again once it has ended.")
    return Lineup(scene, list(filter(_takes_part, ctx.play.fighters(scene))))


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
    scene = Scene(id=0, name=name, incident=0)
    if staged_map := ctx.play.party.staged_maps.get(name):
        scene.map = await _borrowed(ctx, staged_map)
    foes = await ctx.work.load(x.id for x in ctx.work.roster.values() if x.encounter == name)
    return Lineup(scene, [*await party(ctx), *foes])


async def _in_a_room(ctx: Context, fight: Fight) -> Lineup:
    """The party has just come in, from the side of the way in."""
    site = await library.find(ctx, fight.site)
    scene = visiting.as_it_stands(ctx.play, site)
    rooms = prepared.rooms_of(ctx.play, scene)
    heroes = await party(ctx)
    ways = sorted(rooms.ways_out(fight.room), key=lambda way: way.room)
    door = ways[0].here if ways else rooms.middle(fight.room)
    foes = await _waiting_in(ctx, scene, fight.room, sleepers.party_size(heroes))
    ground = battle_map.require(ctx.play, scene)[1]
    places = list(foes)
    for hero in heroes:
        places.append((hero, moves.free_square(ground, door, {at for _, at in places})))
    for fighter, at in places:
        fighter.fighter = Fighter(scene=scene.id, initiative=0, at=at)
    afresh = Scene(
        id=scene.id,
        name=site.name,
        incident=0,
        talk=True,
        site=scene.site,
        map=scene.map,
        situation=scene.situation,
    )
    return Lineup(afresh, [*heroes, *(foe for foe, _ in foes)])


async def _waiting_in(
    ctx: Context, scene: Scene, room: int, heroes: int
) -> list[tuple[Character, Square]]:
    """Copies of those who are there, awake or not, each with its square."""
    rooms, progress = prepared.rooms_of(ctx.play, scene), prepared.progress_of(scene)
    posts = {npc.id: npc.at for npc in sleepers.others(ctx.play, scene)}
    posts |= {who: berth.at for who, berth in progress.resting.items()}
    here = {who: at for who, at in posts.items() if at and rooms.at(at) == room}
    found = [(npc.model_copy(deep=True), here[npc.id]) for npc in await ctx.work.load(here)]
    unused_ids = count(max([scene.id, scene.site or 0, *ctx.work.roster]) + 1)
    for foe in prepared.unwoken(ctx.play, scene):
        if rooms.at(foe.at) == room and foe.heroes <= heroes:
            npc = await stirring.made_from(ctx, scene, foe)
            npc.id = next(unused_ids)
            found.append((npc, foe.at))
    return found


def in_a_room(site: Site, room: int) -> str:
    return f"{site.name}, room {room}"


def _rooms_with_foes(ctx: Context, site: Site) -> Iterator[tuple[str, Fight]]:
    """Each under its full name, and under whatever else it may be called."""
    scene = visiting.as_it_stands(ctx.play, site)
    rooms, described = (
        prepared.rooms_of(ctx.play, scene),
        prepared.described_rooms(ctx.play, scene),
    )
    awake = (npc.at for npc in sleepers.others(ctx.play, scene) if npc.at)
    posts = (*prepared.sleepers(ctx.play, scene), *awake)
    for number in sorted(set(filter(None, map(rooms.at, posts)))):
        called = [f"Room {number}", str(number)]
        if name := number in described and described[number].name:
            called.insert(0, name)
        fight = Fight(f"{site.name}: {called[0]}", site.id, number)
        yield from ((name, fight) for name in (fight.name, in_a_room(site, number), *called))


def outside_sites(ctx: Context) -> list[str]:
    return [THIS_FIGHT, *encounters.index(ctx).search("")]


async def index(ctx: Context, typed: str) -> Index[Fight]:
    """Only a few sites are read: one that is named, or else this scene's and the newest."""
    entries = [(name, Fight(name)) for name in outside_sites(ctx)]
    names = await ctx.work.sites.names()
    named = [key for key, name in names.items() if fold(typed).startswith(fold(name))]
    here = ctx.play.scenes.get(ctx.asker.current_scene or 0)
    likeliest = dict.fromkeys(filter(None, (here.site if here else None, *reversed(names))))
    for site_id in (named or list(likeliest))[:_SITES_READ]:
        with suppress(Refusal):  # One whose map is missing has no fight to offer.
            entries += _rooms_with_foes(ctx, await library.find(ctx, site_id))
    hint = "Use “this fight”, a site's room that has foes, or what /npc add encounter:… stages."
    return Index("fight", entries, hint)


async def find(ctx: Context, text: str) -> tuple[str, Lineup]:
    fights = await index(ctx, text)
    fight = next(iter(fights.exact(text)), None) or fights.pick(text)
    if fight.site:
        return fight.name, await _in_a_room(ctx, fight)
    if fight.name == THIS_FIGHT:
        return fight.name, await _this_fight(ctx)
    return fight.name, await _staged(ctx, fight.name)
