"""The light that a roll is made by, and how far a chase can see. Squares are not needed."""

from bot.rules.core import distance, sight
from bot.rules.core.play import Play
from bot.rules.model import conditions as c
from bot.rules.model import situations, squares
from bot.rules.model.character import Character, Scene
from bot.rules.model.light import Light
from bot.rules.model.situations import Situation
from bot.rules.model.squares import FEET, Square
from bot.rules.model.tags import Tag, Tags


def light_on(play: Play, character: Character) -> Light:
    """The light that someone stands in. What the GM has set for them outranks the place."""
    if (named := situations.light_among(character.situation)) is not None:
        return named
    scene = play.scene_of(character)
    if here := distance.square_of(character):
        return sight.light_on(play, scene, here)
    light = sight.ambient(scene)
    if light is Light.GOOD or scene is None:
        return light
    # A light that is no known distance away is taken to be near.
    if any(lying.item.is_lit and not character.runner for lying in scene.lying):
        return Light.GOOD
    _, good_feet, dim_feet = sight.torchlight(play, Square(0, 0))
    for bearer in play.fighters(scene):
        if sight.carries_a_light(bearer) and (bearer is character or not bearer.secret):
            apart = distance.feet(play, bearer, character) or 0
            light = max(light, Light((apart <= good_feet) + (apart <= dim_feet)))
    return light


def as_seen_by(play: Play, observer: Character, what: Character | Square) -> Light:
    """The light by which an observer makes out someone, or a square. Walls are not asked."""
    square = distance.square_of(what) if isinstance(what, Character) else what
    is_named = isinstance(what, Character) and situations.light_among(what.situation) is not None
    if square and distance.square_of(observer) and not is_named:
        return sight.of_square(play, observer, square, walls=False).light
    if observer.sees_in_dark:
        return Light.GOOD
    return light_on(play, what if isinstance(what, Character) else observer)


def hides(play: Play, hider: Character) -> Light:
    """The best light that any watching foe has of someone."""
    foes = play.enemies_of(hider)
    watchers = [foe for foe in foes if not foe.unseen or hider.npc]
    here = distance.square_of(hider)
    ground = play.ground_of(hider)
    in_line = (x for x in watchers if not (here and x.at) or ground.is_clear(x.at, here))
    return max((as_seen_by(play, foe, hider) for foe in in_line), default=light_on(play, hider))


def situation_for(
    play: Play, actor: Character, at: Character | Square | None, given: list[str], roll_tags: Tags
) -> Situation | None:
    """What the light does to a roll: it helps whoever hides, and hinders whoever must see.

    A light that is `given` for the roll counts on any roll, in place of the one that is there.
    """
    stated = situations.light_among(given)
    if situations.is_stealthy(roll_tags):
        scene = play.scene_of(actor)
        named = [*(scene.situation if scene else ()), *actor.situation, *given]
        return situations.for_a_hider(hides(play, actor) if stated is None else stated, named)
    if stated is not None:
        return situations.HINDRANCES[stated]
    takes_aim = bool(roll_tags & {Tag.RANGED, Tag.SIGHT})
    if not (takes_aim or Tag.ATTACK in roll_tags) or Tag.DEFENSE_TEST in roll_tags:
        return None
    if isinstance(at, Character) and not takes_aim and _are_in_touch(actor, at):
        return None
    light = as_seen_by(play, actor, at or actor)
    if light is Light.GOOD:
        return None
    return situations.HINDRANCES[light] if takes_aim or light is Light.DARK else None


def _are_in_touch(a: Character, b: Character) -> bool:
    return a.has(*c.HOLDS, other=b) or b.has(*c.HOLDS, other=a)


def chase_yards(play: Play, scene: Scene, quarry: Character | None) -> int | None:
    """The Visibility Distance: the terrain's, or less if the light is poor. None is no limit."""
    terrain = scene.chase.visibility if scene.chase else None
    if quarry is None:
        return terrain
    pursuers = [
        runner
        for runner in play.fighters(scene)
        if runner is not quarry and distance.quarry_of(play, runner) is quarry and not runner.down
    ]
    if sight.carries_a_light(quarry) or any(pursuer.sees_in_dark for pursuer in pursuers):
        return terrain
    # A pursuer's torch lights the quarry only until they draw away, so it sets the limit below.
    at = distance.square_of(quarry)
    light = sight.light_on(play, scene, at, not_from=pursuers) if at else sight.ambient(scene)
    if light is Light.GOOD:
        return terrain
    has_a_light = any(map(sight.carries_a_light, pursuers))
    yards = squares.yards(sight.torchlight(play, Square(0, 0)).dim_feet if has_a_light else FEET)
    if light is Light.DIM:
        yards = max(yards, play.tables.numbers.dim_sight_yards)
    return yards if terrain is None else min(yards, terrain)
