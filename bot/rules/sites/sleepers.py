"""A site's foes wait outside the scene until they could notice the party, and then go back."""

from collections.abc import Collection
from functools import reduce
from operator import or_

import numpy as np

from bot.rules import scenes
from bot.rules.core import belongings, fog, moves, prepared, sight, space
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model import limits
from bot.rules.model.character import Character, Fighter, Scene
from bot.rules.model.light import Light
from bot.rules.model.maps import DoorState
from bot.rules.model.squares import FEET, Square, feet_between
from bot.rules.model.visits import Berth, Body
from bot.rules.rounds import battle_map
from bot.rules.rounds.initiative import roll_initiative


def stirred(
    play: Play, scene: Scene, posts: Collection[Square], *, by_a_fight: bool
) -> set[Square]:
    """Those of these squares from which the party is noticed, and those of their roommates."""
    found = _in_view(play, scene, posts)
    if by_a_fight:
        fighters = (x for x in play.fighters(scene) if x.is_of_the_party or not x.offstage)
        found |= _in_earshot(play, scene, posts, [x.at for x in fighters if x.at and not x.down])
    rooms, earshot = prepared.rooms_of(play, scene), play.tables.numbers.earshot_feet
    return found | {
        post
        for at in found
        for post in posts
        if rooms.at(post) == rooms.at(at) and feet_between(post, at) <= earshot
    }


def _in_view(play: Play, scene: Scene, posts: Collection[Square]) -> set[Square]:
    """Those with a clear line to a hero who sees them, stands in some light, or is near."""
    _, ground = battle_map.require(play, scene)
    heroes = [x.at for x in play.fighters(scene) if x.is_of_the_party and x.at and x.alive]
    in_line = reduce(or_, map(ground.seen_from, heroes), 0)
    if not (lined_up := [post for post in posts if ground.has_seen(in_line, post)]):
        return set()
    found = fog.in_sight(play, scene, lined_up)
    earshot = play.tables.numbers.earshot_feet
    for hero in heroes:
        is_lit = sight.light_on(play, scene, hero) is not Light.DARK
        found |= {
            post
            for post in lined_up
            if ground.has_seen(ground.seen_from(hero), post)
            and (is_lit or feet_between(hero, post) <= earshot)
        }
    return found


def _in_earshot(
    play: Play, scene: Scene, posts: Collection[Square], noises: list[Square]
) -> set[Square]:
    """A noise carries through its own room, and through an open door into the next."""
    if not (posts and noises):
        return set()
    _, ground = battle_map.require(play, scene)
    rooms, listeners = prepared.rooms_of(play, scene), list(posts)
    apart = np.array(listeners)[:, None] - np.array(noises)
    is_near = FEET * np.hypot(apart[..., 0], apart[..., 1]) <= play.tables.numbers.earshot_feet
    found = set()
    for listener, noise in np.argwhere(is_near).tolist():
        room, noisy = rooms.at(listeners[listener]), rooms.at(noises[noise])
        ways = (way for way in rooms.ways_out(room or 0) if way.room == noisy)
        doors = (DoorState.OPEN if way.door is None else ground.doors[way.door] for way in ways)
        if room == noisy or any(not (x.is_shut or x is DoorState.SECRET) for x in doors):
            found.add(listeners[listener])
    return found


def party_size(fighters: list[Character]) -> int:
    """How many heroes a site's foes are counted for."""
    return max(1, sum(not fighter.npc and fighter.alive for fighter in fighters))


def rouse(play: Play, scene: Scene, npc: Character, at: Square) -> None:
    """Bring one into the scene where it stands, with no word of it. The fog says who sees it."""
    _, ground = battle_map.require(play, scene)
    quiet = play.unheard()
    takes_turns = not (scene.talk or npc.bystander) and npc.alive
    initiative = roll_initiative(quiet, scene, npc)[0] if takes_turns else 0
    npc.fighter = Fighter(scene=scene.id, initiative=initiative)
    fog.come_in(quiet, scene, npc)
    fog.leave_the_wings([npc])
    space.stand(quiet, npc, moves.free_square(ground, at, space.taken_by_anyone(quiet, npc)))
    moves.wet_or_dry(quiet, npc, was_in_water=False)


def others(play: Play, scene: Scene) -> list[Character]:
    """Everyone on the map who is not of the party, nor carrying one who is."""
    npcs = (x for x in play.fighters(scene) if x.npc and x.at)
    return [x for x in npcs if not (play.rider_of(x) or x).is_of_the_party]


def foes_in_sight(play: Play, scene: Scene) -> list[Character]:
    """Those who could fight."""
    return [x for x in others(play, scene) if not (x.offstage or x.beaten or x.bystander)]


def left_behind(play: Play, scene: Scene, *, by_a_fight: bool) -> list[Character]:
    """The NPCs who have no part in what the party is doing."""
    npcs = others(play, scene)
    posts = [at for npc in npcs for at in npc.squares]
    near = stirred(play, scene, posts, by_a_fight=by_a_fight)

    def is_out_of_it(npc: Character) -> bool:
        return not npc.alive or (npc.beaten and npc.offstage)

    return [x for x in npcs if near.isdisjoint(x.squares) or (by_a_fight and is_out_of_it(x))]


def lay_to_rest(play: Play, scene: Scene, npcs: list[Character]) -> list[Character]:
    """Take these out of the scene, and keep their places. Returns those who are only bodies now."""
    progress, bodies = prepared.progress_of(scene), []
    for npc, at in [(npc, npc.at) for npc in npcs if npc.at]:
        is_news = npc.secret or npc.fell_unseen
        berth = berth_of(npc, at)  # Leaving the scene ends a surrender.
        berth.unremarkable |= npc.id in progress.at_peace or npc.bystander
        scenes.leave(play.unheard(), npc)
        if npc.extra and not (npc.alive or is_news):
            loot = belongings.loot_of(npc)[: limits.STORED_ITEMS]
            progress.bodies = [
                *progress.bodies[1 - limits.SITE_MARKS :],
                Body(at=at, name=npc.name, items=loot),
            ]
            bodies.append(npc)
        else:
            progress.resting[npc.id] = berth
    return bodies


def berth_of(npc: Character, at: Square) -> Berth:
    return Berth(
        at=at,
        name=npc.name,
        unremarkable=npc.down or fog.is_hiding(npc),
        is_beaten=npc.beaten,
        has_surrendered=npc.has(c.SURRENDERED),
    )
