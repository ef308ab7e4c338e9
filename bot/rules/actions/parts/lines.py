"""What the lines between squares allow: a bent shot, a swing of the aim, a place to hide."""

import math

from bot.rules.actions.parts.action import Act
from bot.rules.core import distance, sight, visibility
from bot.rules.model import conditions as c
from bot.rules.model import situations, squares
from bot.rules.model.character import Character
from bot.rules.model.gear import Trait
from bot.rules.model.light import Light, Sight
from bot.rules.model.squares import FEET, Square

_HAZE = "smoke or fog"


def bends_round(act: Act) -> bool:
    """Whether a trick shot is in range, and gets there by straying one square from its line."""
    start = act.actor.at
    end = act.target.at if act.maybe_target else None
    if not (act.action.bends and start and end):
        return False
    if sight.of_square(act.play, act.actor, end, walls=False) is Sight.NOTHING:
        return False
    apart = squares.feet_between(start, end)
    if distance.band(act.play, act.tool, apart) is None:
        return False
    ground = act.play.ground_of(act.actor)
    way = squares.heading(start, end)
    line = {squares.nearest(squares.ahead(start, way, feet)) for feet in range(0, int(apart), FEET)}
    beside = {
        Square(at.x + x, at.y + y) for at in line | {end} for x in (-1, 0, 1) for y in (-1, 0, 1)
    }
    return any(
        ground.holds(bend) and ground.is_clear(start, bend) and ground.is_clear(bend, end)
        for bend in beside
    )


def swing(shooter: Character, first: Character, second: Character) -> float | None:
    """The degrees between two targets as the shooter sees them, if all three have squares."""
    if not (shooter.at and first.at and second.at and distance.square_of(shooter)):
        return None
    x1, y1 = squares.heading(shooter.at, first.at)
    x2, y2 = squares.heading(shooter.at, second.at)
    return abs(math.degrees(math.atan2(x1 * y2 - y1 * x2, x1 * x2 + y1 * y2)))


def is_in_the_blast(act: Act, character: Character) -> bool:
    """Whether a potion that lands where it is aimed would reach someone."""
    mark = act.order.to or (act.target.at if act.maybe_target else None)
    if not (act.weapon and act.weapon.has(Trait.EXPLOSIVE) and mark and character.at):
        return False
    numbers = act.play.tables.numbers
    yards = numbers.blast_yards + numbers.blast_step_yards * (act.weapon.damage.rank - 1)
    at = distance.exposed_to(act.play, character, mark)
    is_near = squares.yards(squares.feet_between(mark, at)) <= yards
    return is_near and act.play.ground_of(character).is_clear(mark, at)


def has_somewhere_to_hide(act: Act) -> bool:
    """Poor visibility, or something between the actor and each foe who is watching.

    With no map the GM is trusted with the scenery, except within a foe's reach.
    """
    play = act.play
    hider = act.actor
    scene = play.scene_of(hider)
    if not (scene and (here := distance.square_of(hider))) or hider.has(c.IN_COVER):
        return True
    stated = act.order.situation if act.order.by_gm else []
    is_gloomy = situations.light_among(stated) in {Light.DIM, Light.DARK}
    if is_gloomy or _HAZE in {*scene.situation, *hider.situation, *stated}:
        return True
    ground = play.map_of(scene)

    def sees_plainly(foe: Character) -> bool:
        if not foe.at or foe.unaware or (foe.unseen and not hider.npc):
            return False
        if visibility.as_seen_by(play, foe, hider) is not Light.GOOD:
            return False
        if ground is None:
            return distance.within(play, foe, hider, distance.reach(play))
        return ground.is_clear(foe.at, here) and not ground.gives_cover(foe.at, here)

    return not any(map(sees_plainly, play.enemies_of(hider)))
