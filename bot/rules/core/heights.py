"""How high someone is: the level of their square, and what they have climbed above it."""

from bot.rules.core.play import Play
from bot.rules.model.character import Character
from bot.rules.model.events import Gait
from bot.rules.model.squares import Square

_OFF_THE_GROUND = {Gait.CLIMB, Gait.LEAP, Gait.DIVE, Gait.PUSHED, Gait.THROWN}


def is_clinging(character: Character) -> bool:
    """Whether they are partway up a face, where nobody walks."""
    return bool(character.fighter and character.fighter.height)


def of(play: Play, character: Character) -> int:
    """In feet above the map's floor. It is negative in a drop."""
    if not (character.fighter and character.at):
        return 0
    return play.ground_of(character).level(character.at) + character.fighter.height


def between(play: Play, near: Character, here: Square, there: Square) -> int:
    """The feet of height between two squares, or between any who cling to a face on them."""
    ground = play.ground_of(near)
    if ground.is_flat:
        return 0
    levels = {square: ground.level(square) for square in (here, there)}
    for climber in filter(is_clinging, play.characters.values()):
        if climber.at in levels and play.scene_of(climber) is play.scene_of(near):
            levels[climber.at] = of(play, climber)
    return abs(levels[here] - levels[there])


def on_arrival(play: Play, mover: Character, to: Square, gait: Gait) -> int:
    """How far above a square someone arrives. They then climb down from there, or fall."""
    if gait not in _OFF_THE_GROUND:
        return 0
    return max(0, of(play, mover) - play.ground_of(mover).level(to))
