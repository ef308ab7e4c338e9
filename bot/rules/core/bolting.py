"""A frightened mount throws its rider, and runs off."""

from bot.rules.core import flight, moves, paces, routes, states
from bot.rules.core.play import Play
from bot.rules.model.character import Character
from bot.rules.model.events import Gait
from bot.rules.model.outcomes import Outcome
from bot.rules.model.tags import Tag, tags
from bot.rules.model.vocabulary import Pace


def bolt(play: Play, creature: Character) -> bool:
    """It goes a Sprint's distance. Returns False for a creature with no rider, which stays."""
    rider = play.rider_of(creature)
    if rider is None:
        return False
    play.note(f"{creature} bolts.", Outcome.BOLTS, whom=str(creature))
    states.unhorse(play, rider)
    states.tidy(play)
    if creature.down or states.forbidding(play.rulebook, creature, tags(Tag.MOVE)):
        return True
    yards = paces.yards(play, creature, Pace.SPRINT)
    if not creature.at:
        play.note(f"{creature} runs off, up to {yards} yd.")
    elif route := routes.away(play, creature, 3 * yards):
        moves.move(play, creature, route.end, flight.gait(play, creature, Gait.SPRINT), route.feet)
    return True
