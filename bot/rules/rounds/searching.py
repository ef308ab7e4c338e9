"""What a Search turns up in a site: traps, secret doors and hidden containers."""

from collections.abc import Iterable

from bot.rules.core import prepared, sight
from bot.rules.core.play import Play
from bot.rules.ground.mapped import Mapped
from bot.rules.model.character import Character, Scene
from bot.rules.model.maps import DoorState
from bot.rules.model.squares import Square, compass
from bot.rules.rounds import battle_map

_STRAIGHT = ((1, 0), (0, 1), (-1, 0), (0, -1))


def search(play: Play, searcher: Character, total: int) -> list[str]:
    """Find each thing whose TN that total meets, and return what they are.

    It covers what the searcher can see, and with no rounds to hurry them, their whole room.
    """
    scene, here = play.scene_of(searcher), searcher.at
    if not (scene and scene.progress and scene.map and here and searcher.is_of_the_party):
        return []
    plan, progress = prepared.plan_of(play, scene), scene.progress
    found = []
    for trap in prepared.armed_traps(play, scene):
        is_new = trap.at not in progress.found_traps
        if is_new and trap.find <= total and _covers(play, searcher, [trap.at]):
            progress.found_traps.append(trap.at)
            found.append((f"a trap ({trap.name})", trap.at))
    for box in plan.containers:
        is_new = box.at not in progress.found_containers
        if is_new and box.secret and box.secret <= total and _covers(play, searcher, [box.at]):
            progress.found_containers.append(box.at)
            found.append((f"a hidden {box.name}", box.at))
    found += [("a secret door", at) for at in _find_doors(play, scene, searcher, total)]
    _, ground = battle_map.require(play, scene)
    for _, at in found:
        scene.map.seen = f"{ground.with_square(int(scene.map.seen, 16), at):x}"
    play.showed_a_secret |= bool(found)
    return [f"{what} to the {compass(here, at)}" for what, at in found]


def _find_doors(play: Play, scene: Scene, searcher: Character, total: int) -> list[Square]:
    """Returns the square in front of each."""
    _, ground = battle_map.require(play, scene)
    rooms, plan = prepared.rooms_of(play, scene), prepared.plan_of(play, scene)
    found = []
    for door, state in enumerate(ground.doors):
        can_be_found = state is DoorState.SECRET and door not in ground.bricked_up
        if not can_be_found or door != rooms.leaves(door)[0]:
            continue
        fitting = prepared.fitting_of(plan, ground, door)
        tn = (fitting and fitting.secret) or play.tables.numbers.secret_tn
        if tn <= total and (near := _covers(play, searcher, _floor_before(ground, door))):
            found.append(min(near, key=ground.squares_of(door)[0].steps_to))
            shut = DoorState.LOCKED if fitting and fitting.lock else DoorState.CLOSED
            for leaf in rooms.leaves(door):
                battle_map.set_door(play, scene, leaf, shut)
    return found


def _floor_before(ground: Mapped, door: int) -> list[Square]:
    """On either side of a secret door. On a text map, its own square is solid."""
    own = ground.squares_of(door)
    beyond = (at.plus(Square(*way)) for at in own if not ground.holds(at) for way in _STRAIGHT)
    return list(filter(ground.holds, [*own, *beyond]))


def _covers(play: Play, searcher: Character, squares: Iterable[Square]) -> list[Square]:
    scene = play.scene_of(searcher)
    assert scene
    assert searcher.at
    rooms = prepared.rooms_of(play, scene)
    room = None if scene.round else rooms.at(searcher.at)
    return [
        x for x in squares if (room and rooms.at(x) == room) or sight.of_square(play, searcher, x)
    ]
