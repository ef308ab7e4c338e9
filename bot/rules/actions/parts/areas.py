"""Blasts and volleys: where one comes down, and who is there."""

import math
from collections.abc import Iterator

from bot.rules.actions.parts.action import Act
from bot.rules.core import distance
from bot.rules.core.play import Play
from bot.rules.model import squares
from bot.rules.model.character import Character
from bot.rules.model.squares import Point, Square


def mark(act: Act) -> Point | None:
    """What it was aimed at, where the ground is known."""
    if not distance.square_of(act.actor):
        return None
    return act.order.to or next(map(distance.square_of, act.targets), None)


def scatter(act: Act, hour: int, yards: int) -> None:
    """Twelve o'clock is straight on, as the thrower sees it. A wall stops it."""
    if not (aim := mark(act)) or not act.actor.at:
        return
    x, y = squares.heading(act.actor.at, aim)
    turn = math.radians(30 * hour)
    way = x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn)
    points = (squares.ahead(aim, way, feet) for feet in range(3 * yards, -1, -1))
    ground = act.play.ground_of(act.actor)
    act.attempt.lands_at = next((point for point in points if ground.is_clear(aim, point)), aim)


def around(play: Play, near: Character, center: Point) -> Iterator[tuple[Character, float]]:
    """Everyone with a clear line to that point, with their distance in yards, the nearest first."""
    living = (one for one in play.fighters(play.scene_of(near)) if one.at and one.alive)
    placed = [(one, distance.exposed_to(play, one, center)) for one in living]
    for one, at in sorted(placed, key=lambda pair: squares.feet_between(center, pair[1])):
        if distance.square_of(one) and play.ground_of(near).is_clear(center, at):
            yield one, squares.feet_between(center, at) / 3


def comes_down(act: Act) -> Point | None:
    """Where a thrown potion lands, if that is known."""
    return mark(act) if act.check.passed else act.attempt.lands_at


def caught(act: Act) -> list[tuple[Character, int]]:
    """Whom a blast reaches, each with how many levels weaker it is there."""
    play = act.play
    center = comes_down(act)
    if center is None:
        return [(one, 0) for one in act.targets if one.alive]
    whole, step = play.number("blast_yards"), play.number("blast_step_yards")
    found = [
        (one, max(0, math.ceil((round(yards) - whole) / step)))
        for one, yards in around(play, act.actor, center)
    ]
    unplaced = [(one, 0) for one in act.targets if one.alive and not one.at]
    return [(one, weaker) for one, weaker in found if weaker < act.tool.damage.rank] + unplaced


def under_a_volley(play: Play, archer: Character, named: list[Character]) -> list[Character]:
    """Everyone about the first one named, or about the nearest foe. With no positions, as named."""
    foes = [foe for foe in play.enemies_of(archer) if not foe.unseen or not foe.at]
    aimed = named or sorted(foes, key=lambda foe: distance.feet(play, archer, foe) or 0)
    center = distance.square_of(aimed[0]) if aimed else None
    if not (center and distance.square_of(archer)):
        return aimed
    there = about_a_square(play, archer, center)
    return [aimed[0], *(one for one in there if one is not aimed[0])]


def exposed_at(play: Play, thrower: Character, mark: Point) -> list[Character]:
    near = around(play, thrower, mark)
    there = [other for other, yards in near if round(yards) <= play.number("volley_yards")]
    return [other for other in there if other is not thrower and not other.offstage]


def about_a_square(play: Play, archer: Character, mark: Square) -> list[Character]:
    """Those there whom no wall shelters from the archer."""
    return [x for x in exposed_at(play, archer, mark) if distance.in_sight(play, archer, x)]
