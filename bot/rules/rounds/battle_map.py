"""Putting a scene on a map, and changing it: doors, terrain and fog."""

from bot.rules.core import distance, engines, fog, litter, moves, states
from bot.rules.core.play import Play
from bot.rules.ground.mapped import Mapped
from bot.rules.model import limits
from bot.rules.model.character import Character, Scene
from bot.rules.model.maps import DoorState, SceneMap, Terrain
from bot.rules.model.order import Order, Remedy
from bot.rules.model.squares import Square
from bot.text.names import words
from bot.text.refusal import Refusal


def lay(play: Play, scene: Scene, state: SceneMap | None) -> None:
    """On a new map nobody has a place yet. With none, the ground is open and they stay put."""
    if scene.site:
        raise Refusal(
            "This scene is in a site, which has its own map. Take stairs to another, or use "
            "/scene end, which keeps the site as it is."
        )
    swimmers, scene.map = _swimmers(play, scene), state
    scene.progress = None
    for one in play.fighters(scene):
        assert one.fighter
        one.fighter.height = 0
        if runner := one.runner:
            runner.on_map = False
            runner.left_by = runner.bound_for = None
        if state:
            one.fighter.in_the_wings, scene.secret_spots = one.unknown, []
            one.fighter.at, scene.spots, scene.opening_yards = None, {}, None
    if state:
        litter.forget_squares(play, scene)
        engines.forget_squares(scene)
        scene.patches = []
    _reshaped(play, scene, swimmers)


def _swimmers(play: Play, scene: Scene) -> set[int]:
    return {one.id for one in play.fighters(scene) if moves.is_in_water(play, one)}


def _reshaped(play: Play, scene: Scene, swimmers: set[int]) -> None:
    _changed(play, scene)
    for one in play.fighters(scene):
        moves.wet_or_dry(play, one, was_in_water=one.id in swimmers)


def _changed(play: Play, scene: Scene) -> None:
    play.grounds.pop(scene.id, None)
    fog.lift(play, scene)
    states.tidy(play)


def require(play: Play, scene: Scene) -> tuple[SceneMap, Mapped]:
    if not (scene.map and (ground := play.map_of(scene))):
        raise Refusal("This scene is on open ground. A GM lays a map with /map start.")
    return scene.map, ground


def door_name(ground: Mapped, door: int) -> str:
    kind = "Window" if ground.doors[door] is DoorState.WINDOW else "Door"
    return f"{kind} at {ground.squares_of(door)[0].name}"


def door_named(play: Play, scene: Scene, name: str) -> int | None:
    """From a barrier's name, such as "door at C3"."""
    said, ground = words(name), play.map_of(scene)
    square = Square.named("".join(w for w in said if w not in {"the", "door", "at"}))
    doors = ground.doors_at(square) if ground and square else []
    return next((door for door in doors if ground and ground.doors[door].is_shut), None)


def doors_beside(play: Play, character: Character) -> list[int]:
    """Those at their square's edge, or at that of one that they could step to."""
    ground, here = play.map_of(play.scene_of(character)), distance.square_of(character)
    if not (ground and here):
        return []
    near = [here, *ground.one_step_from(here)]
    return list(dict.fromkeys(door for square in near for door in ground.doors_at(square)))


def set_door(play: Play, scene: Scene, door: int, to: DoorState) -> None:
    state, ground = require(play, scene)
    if to is DoorState.SECRET and (square := ground.filled_by(door)):
        _refuse_to_wall_in(play, scene, [square])
        state.painted.pop(square.name, None)
    state.doors[door] = to
    state.doors_as_last_seen.pop(door, None)
    if not state.fog and to in {DoorState.OPEN, DoorState.BROKEN}:
        state.uncovered_on = scene.turn
    _changed(play, scene)


def _refuse_to_wall_in(play: Play, scene: Scene, area: list[Square]) -> None:
    standing = {at for fighter in play.fighters(scene) if fighter.alive for at in fighter.squares}
    if not standing.isdisjoint(area):
        raise Refusal("Someone stands there. Move them first, with /scene place.")


def work_door(play: Play, opener: Character, door: int, to: DoorState) -> None:
    """By hand, which is free."""
    scene = play.scene_of(opener)
    assert scene
    was = require(play, scene)[1].doors[door]
    if opener.helpless or scene.paused or (scene.round and not play.is_turn_of(opener)):
        raise Refusal(f"{opener} can work a door only when free to act, on their own turn.")
    if was is DoorState.WINDOW:
        raise Refusal("That is a window. The GM can make it a door, with /map door.")
    if was is DoorState.LOCKED:
        ways = [Remedy(x, Order(action=x, actor=opener.id)) for x in ("Pick Lock", "Force Lock")]
        raise Refusal("It is locked. Pick the lock or force it, or ask the GM.", remedy=ways)
    if was is DoorState.BROKEN or to not in {DoorState.OPEN, DoorState.CLOSED}:
        raise Refusal("Only the GM can lock, break or mend a door. Ask them.")
    remembered = require(play, scene)[0].doors_as_last_seen
    last_seen = remembered.get(door, was)
    set_door(play, scene, door, to)
    if opener.offstage:
        remembered[door] = last_seen


def area_of(play: Play, scene: Scene, corners: tuple[Square, Square]) -> list[Square]:
    """The squares of a rectangle on the map, in reading order."""
    _, ground = require(play, scene)
    if outside := [square.name for square in corners if square not in ground.layout]:
        last = Square(ground.layout.width - 1, ground.layout.height - 1)
        raise Refusal(f"{outside[0]} is off the map, which runs from A1 to {last.name}.")
    (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
    return [Square(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def paint(
    play: Play, scene: Scene, corners: tuple[Square, Square], terrain: Terrain, feet: int = 0
) -> None:
    if bool(feet) != (terrain is Terrain.RAISED):
        raise Refusal("Raised ground takes its height in feet, and no other terrain takes one.")
    state, _ = require(play, scene)
    area = area_of(play, scene, corners)
    if terrain is Terrain.WALL:
        _refuse_to_wall_in(play, scene, area)
    swimmers = _swimmers(play, scene)
    state.painted |= {square.name: terrain for square in area}
    if feet:
        state.heights |= {square.name: feet for square in area}
    if len(state.painted) > limits.PAINTED:
        raise Refusal(f"A scene holds {limits.PAINTED:,} painted squares. Draw a text map instead.")
    _reshaped(play, scene, swimmers)


def set_fog(play: Play, scene: Scene, *, on: bool, forget: bool) -> None:
    state, _ = require(play, scene)
    state.fog, state.seen = on, "0" if forget else state.seen
    _changed(play, scene)
