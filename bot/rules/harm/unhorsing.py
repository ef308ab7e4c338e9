"""The harm of a fall from the saddle."""

from bot.rules.core import states
from bot.rules.core.play import Play
from bot.rules.harm import hazards
from bot.rules.model.events import Began


def land(play: Play) -> None:
    """Each rider who has been unhorsed takes the fall."""
    for rider in play.characters.values():
        if rider.fighter and rider.fighter.falling:
            feet = rider.fighter.falling
            rider.fighter.falling = 0
            if rider.alive:
                play.emit(Began(who=str(rider), text=f"{rider} falls from the saddle", aside=True))
                hazards.fall_to_the_ground(play, rider, feet)
                states.tidy(play)
