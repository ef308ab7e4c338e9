"""What the exploring card says, and what a site adds to its map's picture."""

from collections.abc import Iterator

from bot.rules.core import prepared, sight, visibility
from bot.rules.core.play import Play
from bot.rules.model import clock
from bot.rules.model.character import Character, Scene
from bot.rules.model.light import Light
from bot.rules.model.sites import Container, Foe
from bot.rules.model.visits import Berth
from bot.rules.rounds import locks
from bot.rules.sites import places, spoils, walking
from bot.text.names import first_few, series
from bot.views import light
from bot.views.map_view import Mark, MarkKind
from bot.views.projection import Known
from bot.views.reports import Turn

_LISTED = 8


def lead(play: Play, scene: Scene) -> Character | None:
    """Whose place the card shows: the first of those who keep together."""
    apart = prepared.progress_of(scene).apart
    party = [x for x in play.fighters(scene) if x.is_of_the_party and x.at and not x.ridden]
    return min(party, key=lambda x: (not walking.can_lead(play, x), x.id in apart), default=None)


def room_of(play: Play, scene: Scene, hero: Character | None) -> int | None:
    """The entered room that someone stands in."""
    room = prepared.rooms_of(play, scene).at(hero.at) if hero and hero.at else None
    return room if room in prepared.progress_of(scene).entered else None


def title_afterward(known: Known, scene: Scene) -> str:
    play, scene = known.play, known.scene(scene)
    room = room_of(play, scene, lead(play, scene)) if play.map_of(scene) else None
    return f"Exploring · {places.names(play, scene)[room]}" if room else "Exploring"


def card(known: Known, scene: Scene) -> Turn:
    title = title_afterward(known, scene)
    play, scene = known.play, known.scene(scene)
    if not (play.map_of(scene) and (hero := lead(play, scene))):
        return Turn(title, True, notes=["Nobody is here yet. Press Join."], in_full=True)
    notes = [
        *surroundings(play, scene, hero),
        _ways_on(play, scene, hero),
        *_those_apart(play, scene),
    ]
    notes.append("Paused, until the GM's /scene resume." if scene.paused else "")
    notes.append(_clock(play, scene))
    return Turn(
        " · ".join(filter(None, (title, _light(play, scene, hero)))),
        True,
        notes=notes,
        in_full=True,
    )


def _ways_on(play: Play, scene: Scene, hero: Character) -> str:
    room = room_of(play, scene, hero)
    exits = places.exits(play, scene, room) if room else []
    unexplored = [way_on for way_on in exits if places.is_unexplored(scene, way_on)]
    onward = places.told_apart(unexplored, hero.at) if hero.at else []
    return f"Unexplored: {series(first_few(onward, _LISTED))}." if onward else ""


def _light(play: Play, scene: Scene, hero: Character) -> str:
    level = visibility.light_on(play, hero)
    bearers = [x for x in play.fighters(scene) if x.is_of_the_party and sight.carries_a_light(x)]
    if level is Light.GOOD and bearers and hero.at:
        is_lit_anyway = sight.light_on(play, scene, hero.at, not_from=bearers) is Light.GOOD
        return "" if is_lit_anyway else "torchlight"
    return "" if level is Light.GOOD else level.words


def npcs_in_sight(play: Play, scene: Scene) -> list[Character]:
    others = (x for x in play.fighters(scene) if not (x.is_of_the_party or x.offstage))
    return [npc for npc in others if npc.at and not npc.ridden]


def surroundings(play: Play, scene: Scene, hero: Character) -> Iterator[str]:
    """Who and what is here, a line for each."""
    npcs = npcs_in_sight(play, scene)
    if standing := [npc.name for npc in npcs if not npc.down]:
        yield f"In sight: {series(first_few(standing, _LISTED))}."
    things = [*_things(play, scene, hero)]
    things += [f"{x.name} ({'down' if x.alive else 'dead'})" for x in npcs if x.down]
    if things:
        yield f"Here: {', '.join(first_few(things, 2 * _LISTED))}."


def _things(play: Play, scene: Scene, hero: Character) -> Iterator[str]:
    rooms, progress = prepared.rooms_of(play, scene), prepared.progress_of(scene)
    room = room_of(play, scene, hero)
    yield from (container_in_words(scene, x) for x in spoils.containers_near(play, scene, hero))
    traps = prepared.traps_known_to(play, hero)
    yield from (f"{trap.name} (a trap)" for trap in traps if rooms.at(trap.at) == room)
    yield from (stairs.name for stairs in places.stairs_in(play, scene, room or 0))
    yield from (f"{x.name} (dead)" for x in progress.bodies if rooms.at(x.at) == room)
    lying = (x for x in scene.lying if x.at and rooms.at(x.at) == room)
    yield from (f"{thing.item.name} (on the ground)" for thing in lying)


def container_in_words(scene: Scene, container: Container) -> str:
    progress = prepared.progress_of(scene)
    if container.at in progress.opened:
        is_empty = container.at in progress.emptied or not container.items
        return f"{container.name} ({'empty' if is_empty else 'open'})"
    return container.name + (" (locked)" if locks.on_container(scene, container) else "")


def _those_apart(play: Play, scene: Scene) -> Iterator[str]:
    names = places.names(play, scene) if prepared.progress_of(scene).apart else {}
    for hero in filter(None, map(play.find, prepared.progress_of(scene).apart)):
        if hero.fighter and (room := room_of(play, scene, hero)):
            yield f"{hero.name} is alone, in {places.the(names[room])}."


def _clock(play: Play, scene: Scene) -> str:
    minutes = (play.party.seconds + scene.seconds) // 60
    flames = [
        f"{hero.name}'s {light.burning(play, item)}"
        for hero in play.fighters(scene)
        for item in (hero.items if hero.is_of_the_party else ())
        if item.is_lit
    ]
    return " · ".join([clock.date(play.party.hours, minutes).capitalize(), *flames[:3]])


def marks(known: Known, scene: Scene) -> list[Mark]:
    """The GM's picture also numbers the rooms, and shows who waits in them."""
    play, scene = known.play, known.scene(scene)
    if not (scene.progress and play.map_of(scene)):
        return []
    plan, progress = prepared.plan_of(play, scene), scene.progress
    found = [Mark(MarkKind.TRAP, trap.at, trap.name) for trap in prepared.armed_traps(play, scene)]
    found += [Mark(MarkKind.CONTAINER, box.at, box.name) for box in plan.containers]
    found += [Mark(MarkKind.STAIRS, stairs.at, stairs.name) for stairs in plan.stairs]
    found += [Mark(MarkKind.BODY, body.at, body.name) for body in progress.bodies]
    if known.viewer.is_gm:
        rooms = prepared.rooms_of(play, scene)
        waiting: list[Foe | Berth] = [*prepared.unwoken(play, scene), *progress.resting.values()]
        found += [Mark(MarkKind.SLEEPER, foe.at, foe.name[:2]) for foe in waiting]
        found += [Mark(MarkKind.ROOM, rooms.middle(n), str(n)) for n in range(1, rooms.count + 1)]
    return found
