"""A scene's lighting, gathered from the state of play, and what someone sees of a square by it."""

from collections.abc import Iterator, Sequence

import numpy as np

from bot.rules.core.play import Play
from bot.rules.ground import lighting
from bot.rules.ground.ground import OPEN
from bot.rules.ground.lighting import Eye, Lighting, Source
from bot.rules.model import limits, situations, squares
from bot.rules.model.character import Character, Scene
from bot.rules.model.light import Light, Lingering, Sight
from bot.rules.model.squares import Square


def ambient(scene: Scene | None) -> Light:
    named = situations.light_among(scene.situation if scene else [])
    return Light.GOOD if named is None else named


def carries_a_light(character: Character) -> bool:
    return any(item.is_lit for item in character.items)


def torchlight(play: Play, at: Square) -> Source:
    numbers = play.tables.numbers
    reach = min(numbers.light_feet + numbers.dim_light_feet, limits.LIGHT_FEET)
    return Source(at, min(numbers.light_feet, reach), reach)


def lighting_of(play: Play, scene: Scene | None) -> Lighting:
    if scene is None:
        return Lighting()
    if scene.id in play.lightings:
        return play.lightings[scene.id]
    light = ambient(scene)
    zones = scene.map.zones if scene.map else []
    found = Lighting(
        light,
        tuple((x.first, x.last, light if x.light is None else x.light) for x in zones),
        rooms=_room_lights(play, scene),
        smoke=_covered(scene, Lingering.SMOKE),
        fire=_covered(scene, Lingering.FIRE),
    )
    return found if found.is_plain else found._replace(sources=tuple(_sources(play, scene)))


def _room_lights(play: Play, scene: Scene) -> lighting.RoomLights | None:
    site, ground = play.sites.get(scene.site or 0), play.map_of(scene)
    if not (site and ground):
        return None
    own = tuple((room.at, room.light) for room in site.plan.rooms if room.light is not None)
    return lighting.room_lights(ground.plan, own) if own else None


def _covered(scene: Scene, kind: Lingering) -> frozenset[Square]:
    return frozenset(at for patch in scene.patches if patch.kind is kind for at in patch.squares)


def _sources(play: Play, scene: Scene) -> Iterator[Source]:
    ground = play.map_of(scene)
    for lamp in (*ground.layout.lamps, *scene.map.lamps) if ground and scene.map else ():
        yield Source(lamp.at, lamp.feet / 2, lamp.feet)
    for lying in scene.lying:
        if lying.at and lying.item.is_lit:
            yield torchlight(play, lying.at)
    for bearer in play.fighters(scene):
        if carries_a_light(bearer) and bearer.at and _is_on_the_ground(bearer):
            yield torchlight(play, bearer.at)
    for patch in scene.patches:
        if patch.kind is Lingering.FIRE:
            at, good_feet, dim_feet = torchlight(play, patch.squares[0])
            spread = max(squares.feet_between(at, square) for square in patch.squares)
            reach = min(dim_feet + spread, limits.LIGHT_FEET)
            yield Source(at, min(good_feet + spread, reach), reach)


def _is_on_the_ground(bearer: Character) -> bool:
    """Not one whom the GM has yet to bring on, nor a runner who has left their square behind."""
    assert bearer.fighter
    has_left = bearer.runner is not None and not bearer.runner.on_map
    return not (has_left or bearer.kept_secret or bearer.fighter.in_the_wings)


def eye_of(observer: Character) -> Eye:
    assert observer.at
    return Eye(observer.at, observer.sees_in_dark)


def of_square(play: Play, observer: Character, square: Square, *, walls: bool = True) -> Sight:
    """What someone who has a square sees of another.

    With no map there is no fog, so darkness hinders there, and hides nobody.
    """
    scene = play.scene_of(observer)
    ground = play.ground_of(observer)
    lit = lighting_of(play, scene)
    if lit.is_plain:
        is_clear = not walls or ground.is_clear(eye_of(observer).at, square)
        return Sight.CLEAR if is_clear else Sight.NOTHING
    seen = Sight(lighting.sees(ground, lit, eye_of(observer), np.array([square]), walls=walls)[0])
    return seen if play.map_of(scene) else max(seen, Sight.OUTLINE)


def is_walled_off(play: Play, a: Character, b: Character) -> bool:
    """Whether more than darkness or smoke may keep two people from seeing each other."""
    return not (a.at and b.at and play.ground_of(a).is_clear(a.at, b.at))


def light_on(
    play: Play, scene: Scene | None, square: Square, *, not_from: Sequence[Character] = ()
) -> Light:
    """Smoke counts as darkness. The lights that `not_from` carry are left out."""
    lit = lighting_of(play, scene)
    carried = {torchlight(play, one.at) for one in not_from if one.at and carries_a_light(one)}
    lit = lit._replace(sources=tuple(source for source in lit.sources if source not in carried))
    if lit.is_plain:
        return Light.GOOD
    if square in lit.smoke:
        return Light.DARK
    return Light(lighting.levels(play.map_of(scene) or OPEN, lit, square, square).item())


def first_sighting(
    play: Play, mover: Character, path: list[Square], other: Eye, *, by_mover: bool
) -> int | None:
    """The first step of a path at which the mover sees the other, or else is seen by them."""
    scene = play.scene_of(mover)
    ground = play.map_of(scene)
    assert ground
    assert mover.at
    lit = lighting_of(play, scene)
    first = ground.first_in_sight(path, other.at)
    if first is None or lit.is_plain:
        return first
    carried = carries_a_light(mover)
    fixed = list(lit.sources)
    if carried and (own := torchlight(play, mover.at)) in fixed:
        fixed.remove(own)
    for step, square in enumerate(path[first:], first):
        then = lit._replace(sources=(*fixed, torchlight(play, square))) if carried else lit
        eye = Eye(square, mover.sees_in_dark) if by_mover else other
        if lighting.sees(ground, then, eye, np.array([other.at if by_mover else square]))[0]:
            return step
    return None
