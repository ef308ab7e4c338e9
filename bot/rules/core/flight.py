"""Wings. A flier goes straight over whatever is on the ground, and lands where each move ends."""

from collections.abc import Collection, Container

from bot.rules.core.play import Play
from bot.rules.ground.floods import Route, straight_steps
from bot.rules.ground.ground import Ground
from bot.rules.model import conditions as c
from bot.rules.model import squares
from bot.rules.model.bodies import Body
from bot.rules.model.character import Character
from bot.rules.model.events import Gait
from bot.rules.model.squares import Square


def flies(play: Play, character: Character) -> bool:
    """Whether they can take wing now, or their mount can. Nobody lifts someone whom they hold."""
    flier = play.mount_of(character) or character
    if flier.body is not Body.WINGED:
        return False
    is_grounded = flier.helpless or flier.swims or flier.has(c.PRONE, c.BOUND, *c.HOLDS)
    return not (is_grounded or flier.gripping or character.gripping)


def gait(play: Play, mover: Character, on_foot: Gait) -> Gait:
    """How someone covers ground by their own power."""
    if mover.swims:
        return Gait.SWIM
    return Gait.FLY if flies(play, mover) else on_foot


def route(
    ground: Ground, start: Square, ends: Collection[Square], barred: Container[Square]
) -> Route | None:
    """The shortest straight line that meets no wall or foe. Its steps are the places to land."""
    if start in ends:
        return None

    def is_a_perch(square: Square) -> bool:
        return ground.holds(square) and not (ground.is_water(square) or ground.drop(square))

    for end in sorted(
        filter(is_a_perch, ends), key=lambda at: (squares.feet_between(start, at), at)
    ):
        steps = list(straight_steps(start, end))
        if ground.is_passable(start, end) and not any(at in barred for at, _ in steps):
            perches = (step for step in steps if is_a_perch(step.square))
            return Route.of(start, [x for x in perches if ground.is_passable(start, x.square)])
    return None
